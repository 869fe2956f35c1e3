package dev.weft.optimize;

import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Gives variables other names, wherever they are read or assigned. */
public final class Renaming {
    private Renaming() {}

    public static Expr of(Expr expr, UnaryOperator<String> names) {
        return expr.rewriteUp(node -> node instanceof Expr.Variable variable
                ? new Expr.Variable(names.apply(variable.name()), node.span())
                : node);
    }

    public static List<Statement> of(List<Statement> statements, UnaryOperator<String> names) {
        List<Statement> renamed = new ArrayList<>();
        for (Statement statement : statements) {
            renamed.add(of(statement, names));
        }
        return renamed;
    }

    /** The target of a contribution and the variable of a {@code parfor} keep their names, by which analysis knows them. */
    static Statement of(Statement statement, UnaryOperator<String> names) {
        Statement mapped = statement.map(expr -> of(expr, names), body -> of(body, names));
        if (mapped instanceof Statement.Assign assign) {
            return new Statement.Assign(of(assign.target(), names), assign.value(), assign.span());
        }
        if (mapped instanceof Statement.MultiAssign multi) {
            List<Target> targets = new ArrayList<>();
            for (Target target : multi.targets()) {
                targets.add(of(target, names));
            }
            return new Statement.MultiAssign(targets, multi.call(), multi.span());
        }
        if (mapped instanceof Statement.For loop) {
            return new Statement.For(names.apply(loop.variable()), loop.range(), loop.body(), loop.span());
        }
        return mapped;
    }

    private static Target of(Target target, UnaryOperator<String> names) {
        return new Target(names.apply(target.name()), target.subscripts(), target.span());
    }
}
