package dev.weft.program;

import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An expression. Children are listed in the order in which they are evaluated. */
public sealed interface Expr {
    Span span();

    /** Rebuilds this node from its mapped children. Abstract, so a new node cannot forget it. */
    Expr mapChildren(UnaryOperator<Expr> mapper);

    <R> R accept(Visitor<R> visitor);

    default List<Expr> children() {
        List<Expr> children = new ArrayList<>(2);
        mapChildren(child -> {
            children.add(child);
            return child;
        });
        return children;
    }

    default Expr rewriteUp(UnaryOperator<Expr> rule) {
        return rule.apply(mapChildren(child -> child.rewriteUp(rule)));
    }

    /** Visits every node, children first. */
    default void forEachNode(Consumer<Expr> action) {
        for (Expr child : children()) {
            child.forEachNode(action);
        }
        action.accept(this);
    }

    /** The nodes in that order. */
    default List<Expr> nodes() {
        List<Expr> nodes = new ArrayList<>();
        forEachNode(nodes::add);
        return nodes;
    }

    /** Whether this calls the built-in with this name. */
    default boolean calls(String builtin) {
        return this instanceof BuiltinCall call && call.name().equals(builtin);
    }

    /** The text, if this is a string literal. */
    default @Nullable String writtenText() {
        return this instanceof Literal literal && literal.value() instanceof StringValue string ? string.text() : null;
    }

    /** The name, if this is a variable. */
    default @Nullable String variableName() {
        return this instanceof Variable variable ? variable.name() : null;
    }

    /** For the passes that give every kind of node a meaning. */
    interface Visitor<R> {
        R literal(Literal expr);

        R variable(Variable expr);

        R unary(Unary expr);

        R binary(Binary expr);

        R select(Select expr);

        R aggregate(Aggregate expr);

        R transpose(Transpose expr);

        R product(Product expr);

        R index(Index expr);

        R builtinCall(BuiltinCall expr);

        R functionCall(FunctionCall expr);

        /** Passes that run before the optimiser never meet one. */
        default R planned(Planned expr) {
            throw new IllegalStateException(
                    "unexpected operator " + expr.instruction().label());
        }
    }

    record Literal(Value value, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return this;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.literal(this);
        }
    }

    /** A name that starts with {@code %} is a temporary that Weft made, and is never shown to users. */
    record Variable(String name, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return this;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.variable(this);
        }
    }

    record Unary(UnaryOp op, Expr operand, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return new Unary(op, mapper.apply(operand), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.unary(this);
        }
    }

    record Binary(BinaryOp op, Expr left, Expr right, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return new Binary(op, mapper.apply(left), mapper.apply(right), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.binary(this);
        }
    }

    /** {@code ifelse}, which evaluates all three. */
    record Select(Expr condition, Expr whenTrue, Expr whenFalse, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return new Select(mapper.apply(condition), mapper.apply(whenTrue), mapper.apply(whenFalse), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.select(this);
        }
    }

    record Aggregate(Aggregation aggregation, Expr operand, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return new Aggregate(aggregation, mapper.apply(operand), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.aggregate(this);
        }
    }

    record Transpose(Expr operand, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return new Transpose(mapper.apply(operand), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.transpose(this);
        }
    }

    /** {@code %*%}. A script writes the plain form; the optimiser folds transposes in. */
    record Product(ProductForm form, Expr left, Expr right, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return new Product(form, mapper.apply(left), mapper.apply(right), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.product(this);
        }
    }

    /** A slice. In a script the target is always a {@link Variable}. */
    record Index(Expr target, Subscripts subscripts, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return new Index(mapper.apply(target), subscripts.map(mapper), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.index(this);
        }
    }

    /** An operation that no script spells: the optimiser makes it. */
    record Planned(Instruction instruction, List<Expr> inputs, Span span) implements Expr {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            List<Expr> mapped = new ArrayList<>(inputs.size());
            for (Expr input : inputs) {
                mapped.add(mapper.apply(input));
            }
            return new Planned(instruction, List.copyOf(mapped), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.planned(this);
        }
    }

    /** Either kind of call. */
    sealed interface Call extends Expr {
        String name();

        List<Argument> arguments();

        /** The argument passed under a name, or null. */
        default @Nullable Expr argument(String parameter) {
            for (Argument argument : arguments()) {
                if (parameter.equals(argument.name())) {
                    return argument.value();
                }
            }
            return null;
        }
    }

    /** Once bound, the name is the built-in's main one and, unless it is variadic, every argument is named. */
    record BuiltinCall(String name, List<Argument> arguments, Span span) implements Call {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return new BuiltinCall(name, Argument.mapAll(arguments, mapper), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.builtinCall(this);
        }
    }

    /** The name is a key of {@link Program#functions}. Once bound, every argument is named. */
    record FunctionCall(String name, List<Argument> arguments, Span span) implements Call {
        @Override
        public Expr mapChildren(UnaryOperator<Expr> mapper) {
            return new FunctionCall(name, Argument.mapAll(arguments, mapper), span);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.functionCall(this);
        }
    }
}
