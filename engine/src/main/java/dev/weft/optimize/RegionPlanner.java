package dev.weft.optimize;

import dev.weft.kernel.graph.Chains;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.RowRole;
import dev.weft.kernel.region.OperatorBackends;
import dev.weft.program.Instruction;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides on fusion, and has each region placed on a backend.
 *
 * <p>First, operators on the same rows become a region that goes block by block, if that saves a pass over a large
 * matrix. So {@code t(X) %*% f(X %*% w)} reads {@code X} from memory once. Then the rest are cut into {@link Chains}.
 *
 * <p>For the first, operators fall into stages: one that needs the whole of a row-wise result comes a stage after it.
 * The row-wise operators of one stage and one row count then make a group, with no path that leaves it and comes back.
 */
final class RegionPlanner {
    private final OperatorGraph graph;

    /** The operators, rearranged so that each region can run where its last member stands. */
    private final List<Operator> order = new ArrayList<>();

    private final Map<Operator, Instruction.Fused> regions = new IdentityHashMap<>();

    private RegionPlanner(OperatorGraph graph) {
        this.graph = graph;
    }

    static BlockPlan plan(OperatorGraph graph) {
        return new RegionPlanner(graph).plan();
    }

    private BlockPlan plan() {
        List<Operator> sinceStatement = new ArrayList<>();
        for (Operator operator : graph.operators) {
            if (graph.isStatement(operator)) {
                order.addAll(fuseRows(sinceStatement));
                order.add(operator);
                sinceStatement.clear();
            } else {
                sinceStatement.add(operator);
            }
        }
        List<Operator> rest = new ArrayList<>();
        List<Operator> readInBlocks = new ArrayList<>();
        for (Operator operator : order) {
            if (regions.containsKey(operator)) {
                readInBlocks.addAll(operator.operands);
            } else {
                rest.add(operator);
            }
        }
        for (FusedRegion chain : Chains.cut(rest, readInBlocks, FusedRegion.Rows.WHOLE)) {
            place(chain);
        }
        return new BlockPlan(graph, order, regions);
    }

    private void place(FusedRegion region) {
        Instruction.Fused placed = new Instruction.Fused(region, OperatorBackends.choose(region));
        for (Operator member : region.members) {
            regions.put(member, placed);
        }
    }

    /** Returns the operators in the order in which they are to run. */
    private List<Operator> fuseRows(List<Operator> operators) {
        Map<Operator, RowRole> roles = new IdentityHashMap<>();
        Map<Operator, Integer> stages = new IdentityHashMap<>();
        List<List<Operator>> others = new ArrayList<>();
        List<Map<Long, RowGroup>> groups = new ArrayList<>();
        for (Operator operator : operators) {
            RowRole role = graph.isImmovable(operator) ? null : RowRole.of(operator);
            role = role != null && role.rows() >= 2 * RowGroup.LEAST_BLOCK_ROWS ? role : null;
            int stage = 0;
            for (int i = 0; i < operator.operands.size(); i++) {
                Operator operand = operator.operands.get(i);
                RowRole source = roles.get(operand);
                boolean flows = source == null || (role != null && role.cut().get(i) && source.combiner() == null);
                stage = Math.max(stage, stages.getOrDefault(operand, 0) + (flows ? 0 : 1));
            }
            stages.put(operator, stage);
            if (stage == others.size()) {
                others.add(new ArrayList<>());
                groups.add(new LinkedHashMap<>());
            }
            if (role == null) {
                others.get(stage).add(operator);
            } else {
                roles.put(operator, role);
                groups.get(stage)
                        .computeIfAbsent(role.rows(), rows -> new RowGroup())
                        .add(operator, role);
            }
        }
        int fusedBefore = regions.size();
        List<Operator> staged = new ArrayList<>();
        for (int stage = 0; stage < others.size(); stage++) {
            staged.addAll(others.get(stage));
            for (RowGroup group : groups.get(stage).values()) {
                staged.addAll(group.members);
                if (group.pays()) {
                    place(group.region(graph.operators));
                }
            }
        }
        return regions.size() > fusedBefore ? staged : operators;
    }
}
