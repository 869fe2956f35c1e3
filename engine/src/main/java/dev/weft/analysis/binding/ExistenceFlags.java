package dev.weft.analysis.binding;

import dev.weft.data.BooleanValue;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites {@code exists(x)} as a constant where {@code x} is certainly assigned, and elsewhere as a boolean variable
 * that assignments set. So no later pass has to know of it, and a {@code parfor} checks it like any other read.
 */
public final class ExistenceFlags {
    private static final String FLAG_START = "exists(";

    private final Set<String> asked = new LinkedHashSet<>();
    private Set<String> certain;

    private ExistenceFlags(Collection<String> parameters) {
        certain = new HashSet<>(parameters);
    }

    /** @param given the variables that exist when the body starts */
    static List<Statement> lower(List<Statement> body, Collection<String> given) {
        return new ExistenceFlags(given).scope(body);
    }

    private List<Statement> scope(List<Statement> body) {
        for (Expr expr : Statement.nodes(body)) {
            String name = askedBy(expr);
            if (name != null) {
                asked.add(name);
            }
        }
        if (asked.isEmpty()) {
            return body;
        }
        List<Statement> rewritten = new ArrayList<>();
        for (String name : asked) {
            rewritten.add(set(name, false, body.get(0).span()));
        }
        rewritten.addAll(rewrite(body));
        return List.copyOf(rewritten);
    }

    private static @Nullable String askedBy(Expr expr) {
        if (!expr.calls("exists") || expr.children().size() != 1) {
            return null;
        }
        Expr argument = expr.children().get(0);
        return argument.writtenText() != null ? argument.writtenText() : argument.variableName();
    }

    private List<Statement> rewrite(List<Statement> statements) {
        List<Statement> rewritten = new ArrayList<>();
        for (Statement statement : statements) {
            List<Set<String>> ends = new ArrayList<>();
            // With several targets it stays a call, which the binder refuses.
            boolean misused = statement.targets().size() > 1
                    && askedBy(statement.expressions().get(0)) != null;
            rewritten.add(misused ? statement : statement.map(this::rewrite, body -> nested(statement, body, ends)));
            if (statement instanceof Statement.If) {
                certain = ends.get(0);
                certain.retainAll(ends.get(1));
            } else if (!(statement instanceof Statement.Loop)) {
                noteTargets(statement, rewritten);
            }
        }
        return rewritten;
    }

    /** @param ends gains what is certain at the end of the body */
    private List<Statement> nested(Statement owner, List<Statement> body, List<Set<String>> ends) {
        Set<String> before = certain;
        certain = new HashSet<>(before);
        List<Statement> rewritten = new ArrayList<>();
        noteTargets(owner, rewritten);
        rewritten.addAll(rewrite(body));
        ends.add(certain);
        certain = before;
        return List.copyOf(rewritten);
    }

    private void noteTargets(Statement statement, List<Statement> into) {
        for (Target target : statement.targets()) {
            if (target.subscripts() == null && asked.contains(target.name()) && certain.add(target.name())) {
                into.add(set(target.name(), true, target.span()));
            }
        }
    }

    private Expr rewrite(Expr expr) {
        String name = askedBy(expr);
        if (name == null) {
            return expr.mapChildren(this::rewrite);
        }
        return certain.contains(name)
                ? new Expr.Literal(BooleanValue.TRUE, expr.span())
                : new Expr.Variable(flag(name), expr.span());
    }

    private static Statement set(String name, boolean exists, Span span) {
        return new Statement.Assign(
                new Target(flag(name), null, span), new Expr.Literal(BooleanValue.of(exists), span), span);
    }

    public static boolean isFlag(String variable) {
        return variable.startsWith(FLAG_START);
    }

    private static String flag(String name) {
        return FLAG_START + name + ")";
    }
}
