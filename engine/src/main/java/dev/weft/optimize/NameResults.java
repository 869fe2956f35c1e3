package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Has a statement assign a variable directly, not through a temporary, where nothing later needs the old value. */
final class NameResults {
    /** How the names of temporaries start. */
    static final String TEMPORARY = "%t";

    private NameResults() {}

    /** The moves from temporaries to variables stand together, after all that read an old value. */
    static List<Statement> in(List<Statement> statements) {
        Map<String, Integer> lastOldRead = new HashMap<>();
        Map<String, Integer> definedAt = new HashMap<>();
        int first = 0;
        for (; first < statements.size() && !isMove(statements.get(first)); first++) {
            for (String name : Names.readBy(statements.get(first))) {
                lastOldRead.put(name, first);
            }
            for (Target target : statements.get(first).targets()) {
                definedAt.put(target.name(), first);
            }
        }
        Map<String, String> renamed = new HashMap<>();
        BitSet dropped = new BitSet();
        for (int i = first; i < statements.size() && isMove(statements.get(i)); i++) {
            Statement.Assign move = (Statement.Assign) statements.get(i);
            String temporary = ((Expr.Variable) move.value()).name();
            String name = move.target().name();
            boolean free = lastOldRead.getOrDefault(name, -1) <= requireNonNull(definedAt.get(temporary));
            dropped.set(i, free && renamed.putIfAbsent(temporary, name) == null);
        }
        List<Statement> named = new ArrayList<>();
        for (int i = 0; i < statements.size(); i++) {
            if (!dropped.get(i)) {
                named.add(Renaming.of(statements.get(i), name -> renamed.getOrDefault(name, name)));
            }
        }
        return named;
    }

    private static boolean isMove(Statement statement) {
        return statement instanceof Statement.Assign assign
                && assign.target().subscripts() == null
                && assign.value() instanceof Expr.Variable value
                && value.name().startsWith(TEMPORARY);
    }
}
