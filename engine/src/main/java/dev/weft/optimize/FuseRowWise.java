package dev.weft.optimize;

import dev.weft.analysis.Names;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs products, cell-wise operations and aggregates over the same rows block by block, so that
 * {@code t(X) %*% f(X %*% w)} reads {@code X} from memory once and its intermediates never leave the cache.
 *
 * <p>Statements fall into stages: one that needs the whole of a row-wise result comes a stage after it. The row-wise
 * statements of one stage and one row count then make a group, with no path that leaves it and comes back.
 */
final class FuseRowWise {
    private FuseRowWise() {}

    /** @param readLater the temporaries that are read after these flattened statements */
    static List<Statement> in(List<Statement> statements, Set<String> readLater, Temporaries temporaries) {
        Map<String, RowRole> roles = new HashMap<>();
        Map<String, Integer> stageOf = new HashMap<>();
        List<List<Statement>> plain = new ArrayList<>();
        List<Map<Long, RowGroup>> groups = new ArrayList<>();
        for (Statement statement : statements) {
            String name = Temporaries.definedBy(statement);
            RowRole role = name == null ? null : RowRole.of(((Statement.Assign) statement).value(), temporaries::fact);
            role = role != null && role.rows() >= 2 * RowGroup.LEAST_BLOCK_ROWS ? role : null;
            // What assigns no temporary has an effect, so it stays last.
            int stage = name == null ? plain.size() : stage((Statement.Assign) statement, role, roles, stageOf);
            while (plain.size() <= stage) {
                plain.add(new ArrayList<>());
                groups.add(new LinkedHashMap<>());
            }
            stageOf.put(name, stage);
            if (role == null) {
                plain.get(stage).add(statement);
            } else {
                roles.put(name, role);
                groups.get(stage)
                        .computeIfAbsent(role.rows(), rows -> new RowGroup(temporaries))
                        .add((Statement.Assign) statement, role);
            }
        }
        boolean pays = false;
        List<Statement> staged = new ArrayList<>();
        for (int stage = 0; stage < plain.size(); stage++) {
            staged.addAll(plain.get(stage));
            for (RowGroup group : groups.get(stage).values()) {
                boolean fuses = group.pays();
                staged.addAll(fuses ? List.of(group.fuse(statements, readLater)) : group.members());
                pays |= fuses;
            }
        }
        return pays ? staged : statements;
    }

    private static int stage(
            Statement.Assign statement,
            @Nullable RowRole role,
            Map<String, RowRole> roles,
            Map<String, Integer> stageOf) {
        int stage = 0;
        List<Expr> operands =
                role == null ? List.of(statement.value()) : statement.value().children();
        for (int i = 0; i < operands.size(); i++) {
            for (String name : Names.readBy(operands.get(i))) {
                RowRole source = roles.get(name);
                boolean flows = source == null || (role != null && role.cut().get(i) && source.keepsRows());
                stage = Math.max(stage, stageOf.getOrDefault(name, 0) + (flows ? 0 : 1));
            }
        }
        return stage;
    }
}
