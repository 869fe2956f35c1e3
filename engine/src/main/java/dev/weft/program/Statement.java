package dev.weft.program;

import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A statement. {@code x += e} has no node: it is {@code x = x + e}, with its subscripts evaluated once. */
public sealed interface Statement {
    /** For a compound statement, its header. */
    Span span();

    /** Rebuilds this statement from its own mapped expressions, in evaluation order, and its mapped bodies. */
    Statement map(UnaryOperator<Expr> expressions, UnaryOperator<List<Statement>> bodies);

    <R> R accept(Visitor<R> visitor);

    /** What this statement itself assigns, leaving aside its bodies. */
    default List<Target> targets() {
        return List.of();
    }

    /** This statement's own expressions, the subscripts of its targets included. */
    default List<Expr> expressions() {
        List<Expr> found = new ArrayList<>(2);
        map(
                expr -> {
                    found.add(expr);
                    return expr;
                },
                body -> body);
        return found;
    }

    default List<List<Statement>> bodies() {
        return List.of();
    }

    /** Visits every statement at any depth, each before those in its bodies. */
    static void forEach(List<Statement> statements, Consumer<Statement> action) {
        for (Statement statement : statements) {
            action.accept(statement);
            for (List<Statement> body : statement.bodies()) {
                forEach(body, action);
            }
        }
    }

    /** Every node of the statements' expressions at any depth, each after its children. */
    static List<Expr> nodes(List<Statement> statements) {
        List<Expr> nodes = new ArrayList<>();
        forEach(statements, statement -> {
            for (Expr expr : statement.expressions()) {
                nodes.addAll(expr.nodes());
            }
        });
        return nodes;
    }

    /** How many loops stand around the statement that has the most. */
    static int loopDepth(List<Statement> statements) {
        int deepest = 0;
        for (Statement statement : statements) {
            for (List<Statement> body : statement.bodies()) {
                deepest = Math.max(deepest, loopDepth(body) + (statement instanceof Loop ? 1 : 0));
            }
        }
        return deepest;
    }

    /** Maps the expressions of every statement at any depth. */
    static List<Statement> mapExpressions(List<Statement> statements, UnaryOperator<Expr> mapper) {
        List<Statement> mapped = new ArrayList<>(statements.size());
        for (Statement statement : statements) {
            mapped.add(statement.map(mapper, body -> mapExpressions(body, mapper)));
        }
        return List.copyOf(mapped);
    }

    /** For the passes that give every kind of statement a meaning. */
    interface Visitor<R> {
        R assign(Assign statement);

        R multiAssign(MultiAssign statement);

        R evaluate(Evaluate statement);

        R contribute(Contribute statement);

        R branch(If statement);

        R whileLoop(While statement);

        R forLoop(For statement);

        R parfor(Parfor statement);
    }

    /** The value is evaluated before the target's subscripts. */
    record Assign(Target target, Expr value, Span span) implements Statement {
        public static Assign of(String name, Expr value) {
            return new Assign(new Target(name, null, value.span()), value, value.span());
        }

        @Override
        public Statement map(UnaryOperator<Expr> expressions, UnaryOperator<List<Statement>> bodies) {
            Expr mapped = expressions.apply(value);
            return new Assign(target.map(expressions), mapped, span);
        }

        @Override
        public List<Target> targets() {
            return List.of(target);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.assign(this);
        }
    }

    /** {@code [a, b] = call}. Targets are assigned from left to right. */
    record MultiAssign(@Override List<Target> targets, Expr call, Span span) implements Statement {
        @Override
        public Statement map(UnaryOperator<Expr> expressions, UnaryOperator<List<Statement>> bodies) {
            Expr mapped = expressions.apply(call);
            return new MultiAssign(
                    targets.stream().map(target -> target.map(expressions)).toList(), mapped, span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.multiAssign(this);
        }
    }

    /** A call whose results, if any, are dropped. */
    record Evaluate(Expr call, Span span) implements Statement {
        @Override
        public Statement map(UnaryOperator<Expr> expressions, UnaryOperator<List<Statement>> bodies) {
            return new Evaluate(expressions.apply(call), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.evaluate(this);
        }
    }

    /**
     * An update of a {@code parfor}'s reduction variable: {@code target = target op value}, or with the value first.
     * No script spells it; analysis rewrites assignments to it.
     *
     * @param readsScalar whether the old value is read as {@code as.scalar(target)}
     * @param continues whether it is a further term of the assignment that made the contribution before it
     */
    record Contribute(
            Target target, BinaryOp op, Expr value, Side side, boolean readsScalar, boolean continues, Span span)
            implements Statement {
        /** Where the value stands, which matters to strings. */
        public enum Side {
            LEFT,
            RIGHT
        }

        @Override
        public Statement map(UnaryOperator<Expr> expressions, UnaryOperator<List<Statement>> bodies) {
            Expr mapped = expressions.apply(value);
            return new Contribute(target.map(expressions), op, mapped, side, readsScalar, continues, span);
        }

        @Override
        public List<Target> targets() {
            return List.of(target);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.contribute(this);
        }
    }

    record If(Expr condition, List<Statement> whenTrue, List<Statement> whenFalse, Span span) implements Statement {
        @Override
        public Statement map(UnaryOperator<Expr> expressions, UnaryOperator<List<Statement>> bodies) {
            return new If(expressions.apply(condition), bodies.apply(whenTrue), bodies.apply(whenFalse), span);
        }

        @Override
        public List<List<Statement>> bodies() {
            return List.of(whenTrue, whenFalse);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.branch(this);
        }
    }

    /** Any of the three loops. */
    sealed interface Loop extends Statement {
        List<Statement> body();

        @Override
        default List<List<Statement>> bodies() {
            return List.of(body());
        }
    }

    record While(Expr condition, List<Statement> body, Span span) implements Loop {
        @Override
        public Statement map(UnaryOperator<Expr> expressions, UnaryOperator<List<Statement>> bodies) {
            return new While(expressions.apply(condition), bodies.apply(body), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.whileLoop(this);
        }
    }

    /** A loop over a range. It assigns its variable at the start of each iteration, so not at all if there is none. */
    sealed interface RangeLoop extends Loop {
        String variable();

        Range range();

        @Override
        default List<Target> targets() {
            return List.of(new Target(variable(), null, span()));
        }
    }

    record For(String variable, Range range, List<Statement> body, Span span) implements RangeLoop {
        @Override
        public Statement map(UnaryOperator<Expr> expressions, UnaryOperator<List<Statement>> bodies) {
            return new For(variable, range.map(expressions), bodies.apply(body), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.forLoop(this);
        }
    }

    record Parfor(String variable, Range range, ParforOptions options, List<Statement> body, Span span)
            implements RangeLoop {
        @Override
        public Statement map(UnaryOperator<Expr> expressions, UnaryOperator<List<Statement>> bodies) {
            return new Parfor(variable, range.map(expressions), options.map(expressions), bodies.apply(body), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.parfor(this);
        }

        /** Notes that an error is leaving the iteration in which the variable has this value. */
        public ScriptError leftBy(ScriptError error, Scalar value) {
            error.leaves(value instanceof IntValue whole ? whole.value() : null);
            return error.within("the iteration " + variable + " = " + value + " of this parfor", span);
        }
    }
}
