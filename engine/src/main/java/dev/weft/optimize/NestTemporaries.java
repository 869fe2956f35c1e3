package dev.weft.optimize;

import dev.weft.analysis.Names;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves the definition of each temporary that is read once to where it is read, so that it needs no slot. */
final class NestTemporaries {
    private NestTemporaries() {}

    /** @param kept the temporaries that are read after the statements */
    static List<Statement> in(List<Statement> statements, Set<String> kept) {
        Map<String, Integer> reads = Names.countReads(statements);
        Map<String, Expr> pending = new HashMap<>();
        List<Statement> nested = new ArrayList<>();
        for (Statement statement : statements) {
            Statement whole = statement.map(expr -> substitute(expr, pending), body -> body);
            String name = Temporaries.definedBy(whole);
            if (name != null && reads.getOrDefault(name, 0) == 1 && !kept.contains(name)) {
                pending.put(name, ((Statement.Assign) whole).value());
            } else {
                nested.add(whole);
            }
        }
        return nested;
    }

    /** The value as one expression, repeating the definitions of the temporaries that are read more than once. */
    static Expr all(List<Statement> definitions, Expr value) {
        Map<String, Expr> known = new HashMap<>();
        for (Statement statement : definitions) {
            Statement.Assign assign = (Statement.Assign) statement;
            known.put(assign.target().name(), substitute(assign.value(), known));
        }
        return substitute(value, known);
    }

    static Expr substitute(Expr expr, Map<String, ? extends Expr> values) {
        return expr.rewriteUp(node -> {
            Expr value = node instanceof Expr.Variable variable ? values.get(variable.name()) : null;
            return value != null ? value : node;
        });
    }
}
