package dev.weft.optimize.inline;

import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Copies a function's code for one call of it, so that an error in the copy names that call. */
final class Relocation implements Expr.Visitor<Expr>, Statement.Visitor<Statement> {
    private final String function;
    private final Span call;
    private final IdentityHashMap<Span, Span> spans = new IdentityHashMap<>();

    Relocation(String function, Span call) {
        this.function = function;
        this.call = call;
    }

    Span of(Span written) {
        return spans.computeIfAbsent(written, span -> span.inlinedAt(function, call));
    }

    Expr of(Expr expr) {
        return expr.rewriteUp(node -> node.accept(this));
    }

    List<Statement> of(List<Statement> statements) {
        List<Statement> moved = new ArrayList<>();
        for (Statement statement : statements) {
            moved.add(statement.map(this::of, this::of).accept(this));
        }
        return moved;
    }

    private Target of(Target target) {
        return new Target(target.name(), target.subscripts(), of(target.span()));
    }

    @Override
    public Statement assign(Statement.Assign statement) {
        return new Statement.Assign(of(statement.target()), statement.value(), of(statement.span()));
    }

    @Override
    public Statement multiAssign(Statement.MultiAssign statement) {
        List<Target> targets = new ArrayList<>();
        for (Target target : statement.targets()) {
            targets.add(of(target));
        }
        return new Statement.MultiAssign(targets, statement.call(), of(statement.span()));
    }

    @Override
    public Statement evaluate(Statement.Evaluate statement) {
        return new Statement.Evaluate(statement.call(), of(statement.span()));
    }

    @Override
    public Statement branch(Statement.If statement) {
        return new Statement.If(
                statement.condition(), statement.whenTrue(), statement.whenFalse(), of(statement.span()));
    }

    @Override
    public Statement whileLoop(Statement.While statement) {
        return new Statement.While(statement.condition(), statement.body(), of(statement.span()));
    }

    @Override
    public Statement forLoop(Statement.For statement) {
        return new Statement.For(statement.variable(), statement.range(), statement.body(), of(statement.span()));
    }

    @Override
    public Statement parfor(Statement.Parfor statement) {
        throw new IllegalStateException("a function with a parfor is never inlined");
    }

    @Override
    public Statement contribute(Statement.Contribute statement) {
        throw new IllegalStateException("a function with a parfor is never inlined");
    }

    @Override
    public Expr literal(Expr.Literal expr) {
        return new Expr.Literal(expr.value(), of(expr.span()));
    }

    @Override
    public Expr variable(Expr.Variable expr) {
        return new Expr.Variable(expr.name(), of(expr.span()));
    }

    @Override
    public Expr unary(Expr.Unary expr) {
        return new Expr.Unary(expr.op(), expr.operand(), of(expr.span()));
    }

    @Override
    public Expr binary(Expr.Binary expr) {
        return new Expr.Binary(expr.op(), expr.left(), expr.right(), of(expr.span()));
    }

    @Override
    public Expr select(Expr.Select expr) {
        return new Expr.Select(expr.condition(), expr.whenTrue(), expr.whenFalse(), of(expr.span()));
    }

    @Override
    public Expr aggregate(Expr.Aggregate expr) {
        return new Expr.Aggregate(expr.aggregation(), expr.operand(), of(expr.span()));
    }

    @Override
    public Expr transpose(Expr.Transpose expr) {
        return new Expr.Transpose(expr.operand(), of(expr.span()));
    }

    @Override
    public Expr product(Expr.Product expr) {
        return new Expr.Product(expr.form(), expr.left(), expr.right(), of(expr.span()));
    }

    @Override
    public Expr index(Expr.Index expr) {
        return new Expr.Index(expr.target(), expr.subscripts(), of(expr.span()));
    }

    @Override
    public Expr builtinCall(Expr.BuiltinCall expr) {
        return new Expr.BuiltinCall(expr.name(), expr.arguments(), of(expr.span()));
    }

    @Override
    public Expr functionCall(Expr.FunctionCall expr) {
        return new Expr.FunctionCall(expr.name(), expr.arguments(), of(expr.span()));
    }
}
