package dev.weft.analysis;

import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables that a piece of a program mentions, in order of first appearance. */
public final class Names {
    private Names() {}

    public static Set<String> readBy(Expr root) {
        Set<String> names = new LinkedHashSet<>();
        addRead(root, names);
        return names;
    }

    /** By the statement itself, leaving aside its bodies. Updating a variable, or a slice of it, reads it. */
    public static Set<String> readBy(Statement statement) {
        Set<String> names = new LinkedHashSet<>();
        for (Expr expr : statement.expressions()) {
            addRead(expr, names);
        }
        for (Target target : statement.targets()) {
            if (!replaces(statement, target)) {
                names.add(target.name());
            }
        }
        return names;
    }

    /** How often the statements name each variable. */
    public static Map<String, Integer> countReads(List<Statement> statements) {
        Map<String, Integer> reads = new HashMap<>();
        for (Expr node : Statement.nodes(statements)) {
            if (node instanceof Expr.Variable variable) {
                reads.put(variable.name(), reads.getOrDefault(variable.name(), 0) + 1);
            }
        }
        return reads;
    }

    /** Whether the statement gives its target a new value without looking at the old one. */
    public static boolean replaces(Statement statement, Target target) {
        return target.subscripts() == null && !(statement instanceof Statement.Contribute);
    }

    /** At any depth, whole or by subscript, loop variables included. */
    public static Set<String> assignedIn(List<Statement> statements) {
        Set<String> names = new LinkedHashSet<>();
        Statement.forEach(statements, statement -> {
            for (Target target : statement.targets()) {
                names.add(target.name());
            }
        });
        return names;
    }

    /** At any depth, by subscript. */
    public static Set<String> updatedIn(List<Statement> statements) {
        Set<String> names = new LinkedHashSet<>();
        Statement.forEach(statements, statement -> {
            for (Target target : statement.targets()) {
                if (target.subscripts() != null) {
                    names.add(target.name());
                }
            }
        });
        return names;
    }

    /** Read or assigned, at any depth. */
    public static Set<String> mentionedIn(List<Statement> statements) {
        Set<String> names = assignedIn(statements);
        Statement.forEach(statements, statement -> names.addAll(readBy(statement)));
        return names;
    }

    /** The variable of which a call takes only the size, and so reads no cell; null for any other expression. */
    public static @Nullable String measuredBy(Expr expr) {
        boolean measures = expr instanceof Expr.BuiltinCall call && Extent.of(call) != null;
        return measures ? expr.children().get(0).variableName() : null;
    }

    private static void addRead(Expr root, Set<String> names) {
        root.forEachNode(expr -> {
            if (expr instanceof Expr.Variable variable) {
                names.add(variable.name());
            }
        });
    }
}
