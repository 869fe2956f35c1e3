package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.runtime.Span;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Statements that can run together, on one block of rows at a time. */
final class RowGroup {
    static final int LEAST_BLOCK_ROWS = 32;

    /** A block's inputs and intermediates together; they should stay well within a core's second-level cache. */
    private static final int BLOCK_CELLS = 1 << 15;

    private final Temporaries temporaries;
    private final Map<String, Statement.Assign> members = new LinkedHashMap<>();
    private final Map<String, RowRole> roles = new HashMap<>();

    /** Each value that is cut into blocks, and the operations that read it. */
    private final Map<String, Expr> cut = new LinkedHashMap<>();

    private final Map<String, List<Expr>> readers = new HashMap<>();

    RowGroup(Temporaries temporaries) {
        this.temporaries = temporaries;
    }

    void add(Statement.Assign statement, RowRole role) {
        members.put(statement.target().name(), statement);
        roles.put(statement.target().name(), role);
        List<Expr> operands = statement.value().children();
        for (int i = 0; i < operands.size(); i++) {
            if (role.cut().get(i) && operands.get(i) instanceof Expr.Variable variable) {
                cut.put(variable.name(), variable);
                readers.computeIfAbsent(variable.name(), name -> new ArrayList<>())
                        .add(statement.value());
            }
        }
    }

    List<Statement> members() {
        return List.copyOf(members.values());
    }

    /** Whether it saves a pass over a large matrix that fusing cell-wise chains would not save. */
    boolean pays() {
        for (Map.Entry<String, Expr> value : cut.entrySet()) {
            Fact fact = temporaries.fact(value.getValue());
            List<Expr> users = readers.getOrDefault(value.getKey(), List.of());
            Statement.Assign maker = members.get(value.getKey());
            boolean saves = maker != null && maker.value() instanceof Expr.Product;
            for (Expr user : users) {
                saves |= user instanceof Expr.Product && maker != null;
                saves |= users.size() > 1 && (user instanceof Expr.Product || user instanceof Expr.Aggregate);
            }
            if (saves && Threshold.ROW_BLOCKS.isReachedBy((long) (fact.rows() * width(fact)))) {
                return true;
            }
        }
        return false;
    }

    private static double width(Fact fact) {
        return fact.density() == 1 ? (double) fact.cols() : fact.cols() * fact.density();
    }

    /** One statement that defines every member that is read outside the group. */
    Statement fuse(List<Statement> all, Set<String> readLater) {
        Set<String> readOutside = new HashSet<>(readLater);
        for (Statement statement : all) {
            if (!members.containsKey(Temporaries.definedBy(statement))) {
                readOutside.addAll(Names.readBy(statement));
            }
        }
        Map<String, Expr> inputs = new LinkedHashMap<>();
        for (Map.Entry<String, Expr> value : cut.entrySet()) {
            if (!members.containsKey(value.getKey())) {
                inputs.put(value.getKey(), value.getValue());
            }
        }
        int cutInputs = inputs.size();
        List<Statement> body = new ArrayList<>();
        List<Target> targets = new ArrayList<>();
        List<Instruction.RowBlocks.Output> outputs = new ArrayList<>();
        Set<String> kept = new HashSet<>();
        for (Statement.Assign member : members.values()) {
            String name = member.target().name();
            RowRole role = requireNonNull(roles.get(name));
            Expr value = withWholeOperands(member.value(), role, inputs);
            boolean crosses = role.combine() == Instruction.RowBlocks.Combine.CROSS_PRODUCT;
            if (!crosses) {
                body.add(Temporaries.assign(name, value));
            }
            if (readOutside.contains(name)) {
                List<String> operands = crosses ? List.copyOf(Names.readBy(value)) : List.of(name);
                targets.add(member.target());
                outputs.add(new Instruction.RowBlocks.Output(role.combine(), operands));
                kept.addAll(operands);
            }
        }
        Instruction blocks = new Instruction.RowBlocks(
                List.copyOf(inputs.keySet()),
                cutInputs,
                blockRows(),
                FuseCellChains.in(body, kept, temporaries::fact),
                outputs);
        Span span = members.values().iterator().next().span();
        return new Statement.MultiAssign(targets, new Expr.Planned(blocks, List.copyOf(inputs.values()), span), span);
    }

    /** Makes inputs of the operands that are not cut. One variable may be both, so these get names of their own. */
    private Expr withWholeOperands(Expr value, RowRole role, Map<String, Expr> inputs) {
        Iterator<Boolean> isCut = role.cut().iterator();
        Expr renamed = value.mapChildren(operand -> {
            if (isCut.next() || !(operand instanceof Expr.Variable variable)) {
                return operand;
            }
            String name = cut.containsKey(variable.name()) ? "%whole " + variable.name() : variable.name();
            inputs.put(name, operand);
            return temporaries.like(new Expr.Variable(name, operand.span()), operand);
        });
        return temporaries.like(renamed, value);
    }

    private int blockRows() {
        double width = 0;
        for (Map.Entry<String, Expr> value : cut.entrySet()) {
            Statement.Assign maker = members.get(value.getKey());
            boolean inChain = maker != null
                    && !(maker.value() instanceof Expr.Product)
                    && readers.getOrDefault(value.getKey(), List.of()).size() == 1;
            width += inChain ? 0 : width(temporaries.fact(value.getValue()));
        }
        int rows = (int) (Math.min(BLOCK_CELLS, Threshold.ROW_BLOCKS.size()) / Math.max(1, width));
        return Math.max(LEAST_BLOCK_ROWS, rows - rows % LEAST_BLOCK_ROWS);
    }
}
