package dev.weft.analysis;

import dev.weft.builtin.Facts;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.Scalars;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Program;
import dev.weft.program.Subscript;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** What is certain of an operation's value, if it succeeds, given what is certain of its operands. */
public final class FactRules implements Expr.Visitor<Fact> {
    private static final long UNKNOWN = Fact.UNKNOWN;
    private static final int LONGEST_CONSTANT_TEXT = 1000;

    private final Function<Expr, Fact> operands;
    private final Program program;

    private FactRules(Function<Expr, Fact> operands, Program program) {
        this.operands = operands;
        this.program = program;
    }

    /** The fact of one node, from those of its children. Of a variable nothing is known here. */
    public static Fact of(Expr node, Function<Expr, Fact> operands, Program program) {
        return node.accept(new FactRules(operands, program));
    }

    /** What a value becomes as an argument or result of a declared type. */
    public static Fact converted(Fact fact, ValueType type) {
        if (fact.type() == type
                || type == ValueType.ANY
                || (type == ValueType.SCALAR && fact.type().isScalar())) {
            return fact;
        }
        Scalar constant = fact.constant();
        return constant != null && type.isScalar()
                ? folded(() -> constant.convertTo(type), Fact.of(type))
                : Fact.of(type);
    }

    @Override
    public Fact literal(Expr.Literal expr) {
        return Fact.of(expr.value());
    }

    @Override
    public Fact variable(Expr.Variable expr) {
        return Fact.ANY;
    }

    @Override
    public Fact unary(Expr.Unary expr) {
        UnaryOp op = expr.op();
        Fact operand = operands.apply(expr.operand());
        if (operand.isMatrix()) {
            return op.keepsZeros() ? operand : operand.withDensity(1);
        }
        ValueType type = op.resultType(operand.type());
        Scalar constant = operand.constant();
        return constant == null ? Fact.of(type) : folded(() -> Scalars.unary(op, constant), Fact.of(type));
    }

    @Override
    public Fact binary(Expr.Binary expr) {
        return binary(expr.op(), operands.apply(expr.left()), operands.apply(expr.right()));
    }

    static Fact binary(BinaryOp op, Fact left, Fact right) {
        if (left.isMatrix() || right.isMatrix()) {
            return broadcast(left, right).withDensity(density(op, left, right));
        }
        Fact general = Fact.of(op.resultType(left.type(), right.type()));
        Scalar a = left.constant();
        Scalar b = right.constant();
        return a == null || b == null ? general : folded(() -> Scalars.binary(op, a, b), general);
    }

    private static Fact broadcast(Fact left, Fact right) {
        if (left.type().isScalar() || right.type().isScalar()) {
            return left.isMatrix() ? left : right;
        }
        if (!left.isMatrix()) {
            return Fact.matrix(right.rows() > 1 ? right.rows() : UNKNOWN, right.cols() > 1 ? right.cols() : UNKNOWN);
        }
        // The left side gives the shape, but for a column with a row, which gives their outer result.
        long rows = left.rows() == UNKNOWN && right.rows() > 1 ? right.rows() : left.rows();
        boolean mayBeOuter = left.cols() == 1 && right.cols() != 1 && (right.rows() == 1 || right.rows() == UNKNOWN);
        boolean rightTells = mayBeOuter || (left.cols() == UNKNOWN && right.cols() > 1);
        return Fact.matrix(rows, rightTells ? right.cols() : left.cols());
    }

    private static double density(BinaryOp op, Fact left, Fact right) {
        if (op == BinaryOp.MULTIPLY || op == BinaryOp.AND) {
            return Math.min(left.density(), right.density());
        }
        if (right.type().isScalar()) {
            Scalar constant = right.constant();
            boolean keepsZero = op == BinaryOp.DIVIDE
                    || (constant != null && right.type().isNumeric() && op.apply(0, constant.asDouble()) == 0);
            return keepsZero ? left.density() : 1;
        }
        return op.keepsZeros() ? Math.min(1, left.density() + right.density()) : 1;
    }

    @Override
    public Fact select(Expr.Select expr) {
        Fact condition = operands.apply(expr.condition());
        Fact whenTrue = operands.apply(expr.whenTrue());
        Fact whenFalse = operands.apply(expr.whenFalse());
        if (condition.type().isScalar()
                && whenTrue.type().isScalar()
                && whenFalse.type().isScalar()) {
            Scalar constant = condition.constant();
            if (constant != null && condition.type().isNumeric()) {
                return constant.asBoolean() ? whenTrue : whenFalse;
            }
            return whenTrue.join(whenFalse);
        }
        Fact shaped = condition.isMatrix() ? condition : whenTrue.isMatrix() ? whenTrue : whenFalse;
        return shaped.isMatrix() ? shaped.withDensity(1) : Fact.ANY;
    }

    @Override
    public Fact aggregate(Expr.Aggregate expr) {
        Fact operand = operands.apply(expr.operand());
        return switch (expr.aggregation().axis()) {
            case ALL -> operand.isMatrix() ? Fact.DOUBLE : Fact.of(ValueType.NUMBER);
            case ROWS -> Fact.matrix(operand.rows(), 1);
            case COLS -> Fact.matrix(1, operand.cols());
        };
    }

    @Override
    public Fact transpose(Expr.Transpose expr) {
        Fact operand = operands.apply(expr.operand());
        return operand.isMatrix() ? transposed(operand) : Fact.MATRIX;
    }

    private static Fact transposed(Fact fact) {
        return Fact.matrix(fact.cols(), fact.rows()).withDensity(fact.density());
    }

    @Override
    public Fact product(Expr.Product expr) {
        Fact left = operands.apply(expr.left());
        Fact right = operands.apply(expr.right());
        left = expr.form() == ProductForm.LEFT_TRANSPOSED ? transposed(left) : left;
        right = expr.form() == ProductForm.RIGHT_TRANSPOSED ? transposed(right) : right;
        boolean sparse = left.density() < 1 && right.density() < 1 && left.cols() != UNKNOWN;
        return Fact.matrix(left.rows(), right.cols())
                .withDensity(sparse ? Math.min(1, left.density() * right.density() * left.cols()) : 1);
    }

    @Override
    public Fact index(Expr.Index expr) {
        Fact target = operands.apply(expr.target());
        if (target.type() != ValueType.MATRIX && target.type() != ValueType.FRAME) {
            return target.type() == ValueType.LIST ? Fact.of(ValueType.LIST) : Fact.ANY;
        }
        long rows = extent(expr.subscripts().rows(), target.rows());
        long cols = extent(expr.subscripts().cols(), target.cols());
        return new Fact(target.type(), rows, cols, rows == 1 || cols == 1 ? 1 : target.density(), null);
    }

    private long extent(Subscript subscript, long whole) {
        if (subscript.from() == null || subscript.to() == null) {
            return subscript.isAll() ? whole : 1;
        }
        long from = operands.apply(subscript.from()).asSize();
        long to = operands.apply(subscript.to()).asSize();
        return from == UNKNOWN || to < from ? UNKNOWN : to - from + 1;
    }

    @Override
    public Fact builtinCall(Expr.BuiltinCall expr) {
        return Builtins.of(expr).shapeRule().of(Facts.of(expr, operands));
    }

    @Override
    public Fact functionCall(Expr.FunctionCall expr) {
        List<UserFunction.Parameter> results = program.function(expr).results();
        return results.isEmpty() ? Fact.ANY : Fact.of(results.get(0).type());
    }

    @Override
    public Fact planned(Expr.Planned expr) {
        if (expr.instruction() instanceof Instruction.Fused fused) {
            List<Operator> outputs = fused.region().outputs;
            return outputs.size() == 1 ? outputs.get(0).fact : Fact.ANY;
        }
        Fact first = operands.apply(expr.inputs().get(0));
        return expr.instruction() instanceof Instruction.Convert convert ? converted(first, convert.type()) : first;
    }

    /** An operation that fails is left for the run to report, if it is ever reached. */
    private static Fact folded(Supplier<Scalar> operation, Fact otherwise) {
        try {
            Scalar value = operation.get();
            boolean unwieldy = value instanceof StringValue && value.text().length() > LONGEST_CONSTANT_TEXT;
            return unwieldy ? otherwise : Fact.of(value);
        } catch (ScriptError fails) {
            return otherwise;
        }
    }
}
