package dev.weft.exec.batch;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.builtin.Cast;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.interpreter.EvaluatorBuilder;
import dev.weft.exec.interpreter.Selector;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Subscript;
import dev.weft.program.Subscripts;
import dev.weft.runtime.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Turns a loop body's expressions into the values of a batch, for the types and widths that its inputs now have. */
final class BatchExpressions {
    /** Wider rows repay an iteration of their own, and are summed in another order. */
    static final int MOST_WIDTH = Aggregates.MOST_CELLS_IN_ORDER;

    /** Bounds the time for planning. */
    private static final int MOST_NODES = 300;

    /** An int from outside the loop may grow to this without a new plan. */
    private static final int LEAST_INPUT_BITS = 22;

    /** The variables that the iteration has assigned so far. */
    Map<String, BatchValue> assigned = new HashMap<>();

    /** The matrices that it has written to so far. */
    Set<String> written = new HashSet<>();

    final BatchArithmetic arithmetic;

    private final BatchProgram program;
    private final SymbolTable table;
    private final Set<String> changing;
    private final EvaluatorBuilder evaluators;
    private int planned;

    /** The position of each iteration, which for a batch is the loop's variable. */
    final BatchValue counter;

    /** @param changing the variables that may differ between the iterations */
    BatchExpressions(Set<String> changing, BatchProgram program, SymbolTable table) {
        this.program = program;
        this.table = table;
        this.changing = changing;
        this.evaluators = new EvaluatorBuilder(table.unit);
        this.arithmetic = new BatchArithmetic(program);
        this.counter = program.input(ValueType.INT, 1, /* varies= */ true, Batch::positions);
        counter.bits = BatchProgram.COUNTER_BITS;
        counter.offset = 0L;
    }

    BatchValue of(Expr expr) {
        Batch.require(++planned <= MOST_NODES);
        if (expr instanceof Expr.Variable variable && changing.contains(variable.name())) {
            BatchValue value = assigned.get(variable.name());
            Batch.require(value != null);
            return requireNonNull(value);
        }
        if (expr instanceof Expr.Unary unary) {
            return arithmetic.unary(unary.op(), of(unary.operand()));
        }
        if (expr instanceof Expr.Binary binary) {
            return binary(binary);
        }
        if (expr instanceof Expr.Select select) {
            return arithmetic.ifElse(of(select.condition()), of(select.whenTrue()), of(select.whenFalse()));
        }
        if (expr instanceof Expr.Aggregate aggregate) {
            return aggregate(aggregate.aggregation(), of(aggregate.operand()));
        }
        if (expr instanceof Expr.Product product) {
            return product(product);
        }
        if (isInput(expr)) {
            return input(expr);
        }
        return expr instanceof Expr.Index index ? row(index) : conversion(expr);
    }

    private BatchValue binary(Expr.Binary expr) {
        BatchValue left = of(expr.left());
        BatchValue result = arithmetic.binary(expr.op(), left, of(expr.right()));
        boolean shifts = expr.op() == BinaryOp.ADD || expr.op() == BinaryOp.SUBTRACT;
        if (shifts
                && left.offset != null
                && expr.right() instanceof Expr.Literal literal
                && literal.value() instanceof IntValue shift) {
            result.offset = left.offset + (expr.op() == BinaryOp.ADD ? shift.value() : -shift.value());
        }
        return result;
    }

    private BatchValue aggregate(Aggregation aggregation, BatchValue operand) {
        Batch.require(operand.isRow() && aggregation.axis() != Aggregation.Axis.COLS);
        ValueType type = aggregation.axis() == Aggregation.Axis.ALL ? ValueType.DOUBLE : ValueType.MATRIX;
        return program.member(type, 1, /* varies= */ true, aggregation, arithmetic.varying(operand, counter));
    }

    /** A row times a small matrix. In a single iteration, a chain of products might be put in another order. */
    private BatchValue product(Expr.Product expr) {
        BatchValue left = of(expr.left());
        Batch.require(expr.form() == ProductForm.PLAIN && left.isRow() && left.varies && left.width > 1);
        Batch.require(!left.operator.isProduct() && expr.right() instanceof Expr.Variable && isInput(expr.right()));
        Evaluator right = reader(expr.right());
        int width = Matrix.side(Slices.cols(right.evaluate(table)));
        Batch.require(width >= 1 && width <= MOST_WIDTH);
        BatchValue factor = program.input(
                ValueType.MATRIX,
                width,
                /* varies= */ false,
                batch -> {
                    Value value = right.evaluate(batch.table);
                    Batch.require(
                            value instanceof DenseMatrix dense && dense.rows() == left.width && dense.cols() == width);
                    return value;
                });
        return program.member(ValueType.MATRIX, width, /* varies= */ true, ProductForm.PLAIN, left, factor);
    }

    private BatchValue conversion(Expr expr) {
        Cast cast = Cast.of(expr);
        ValueType wanted = cast != null ? cast.target : Instruction.Convert.targetOf(expr);
        Batch.require(wanted != null && expr.children().size() == 1);
        BatchValue operand = of(expr.children().get(0));
        if (cast == Cast.MATRIX) {
            return operand.as(ValueType.MATRIX);
        }
        if (cast == null && (wanted == operand.type || wanted == ValueType.ANY)) {
            return operand;
        }
        Batch.require(operand.width == 1 && (operand.isRow() ? cast == Cast.SCALAR : wanted == ValueType.DOUBLE));
        return operand.as(ValueType.DOUBLE);
    }

    /** Whether it is the same in all iterations, and has no effect. */
    private boolean isInput(Expr expr) {
        if (expr instanceof Expr.Variable variable) {
            return !changing.contains(variable.name());
        }
        String measured = Names.measuredBy(expr);
        if (measured != null) {
            return !changing.contains(measured);
        }
        boolean isInput = expr instanceof Expr.Literal
                || expr instanceof Expr.Index
                || expr instanceof Expr.Unary
                || expr instanceof Expr.Binary;
        for (Expr child : expr.children()) {
            isInput = isInput && isInput(child);
        }
        return isInput;
    }

    /** What a {@code parfor} checks or merges is not in its slot, and has to be read by each iteration itself. */
    private void requireHeld(Expr input) {
        for (String name : Names.readBy(input)) {
            int slot = table.unit.slot(name);
            Batch.require(table.held(slot) != null);
            program.requireHeld(slot);
        }
    }

    private Evaluator reader(Expr input) {
        requireHeld(input);
        return evaluators.build(input);
    }

    private BatchValue input(Expr expr) {
        Evaluator evaluator = reader(expr);
        Value now = evaluator.evaluate(table);
        ValueType type = now.type();
        int width = Matrix.side(Slices.cols(now));
        int bits = Math.max(bitsOf(now), expr instanceof Expr.Literal ? 0 : LEAST_INPUT_BITS);
        Batch.require((type.isNumeric() || isRow(now)) && width >= 1 && width <= MOST_WIDTH);
        Batch.require(bits <= BatchValue.MOST_INT_BITS);
        BatchValue result = program.input(
                type,
                width,
                /* varies= */ false,
                batch -> {
                    Value value = evaluator.evaluate(batch.table);
                    if (type == ValueType.MATRIX) {
                        Batch.require(isRow(value) && Slices.cols(value) == width);
                        return width > 1 ? value : new DoubleValue(((Matrix) value).get(0, 0));
                    }
                    Batch.require(value.type() == type && bitsOf(value) <= bits);
                    return value instanceof DoubleValue ? value : new DoubleValue(((Scalar) value).asDouble());
                });
        result.bits = bits;
        return result;
    }

    static boolean isRow(Value value) {
        return value instanceof DenseMatrix matrix && matrix.rows() == 1;
    }

    private static int bitsOf(Value value) {
        return value instanceof IntValue whole ? Long.SIZE - Long.numberOfLeadingZeros(Math.abs(whole.value())) : 0;
    }

    private BatchValue row(Expr.Index index) {
        Batch.require(index.target() instanceof Expr.Variable);
        String name = ((Expr.Variable) index.target()).name();
        Batch.require(!written.contains(name));
        return rowOf(name, index.subscripts(), false, index.span());
    }

    /** The iteration's part of a matrix. Of one that the loop writes, each iteration keeps to its own row. */
    BatchValue rowOf(String name, Subscripts subscripts, boolean writes, Span span) {
        Batch.require(subscripts.rows().isSingle());
        Long offset = of(requireNonNull(subscripts.rows().from())).offset;
        Batch.require(offset != null && (offset == 0 || !changing.contains(name)));
        Subscripts columns = new Subscripts(Subscript.ALL, subscripts.cols()).map(bound -> {
            Batch.require(isInput(bound));
            requireHeld(bound);
            return bound;
        });
        int slot = table.unit.slot(name);
        Batch.require(!assigned.containsKey(name) && table.held(slot) instanceof DenseMatrix);
        Selector selector = new Selector(columns, evaluators, span);
        int width = selector.select(requireNonNull(table.held(slot)), table).cols();
        Batch.require(width >= 1 && width <= MOST_WIDTH);
        return program.rowsOf(slot, requireNonNull(offset), writes, selector, width);
    }

    /** As {@link #output}, but never the same operator twice. */
    Operator copy(BatchValue value) {
        return arithmetic.copy(arithmetic.varying(value, counter)).operator;
    }

    /** An operator that gives a new matrix with the value's row for each iteration. */
    Operator output(BatchValue value) {
        return arithmetic.computed(arithmetic.varying(value, counter)).operator;
    }
}
