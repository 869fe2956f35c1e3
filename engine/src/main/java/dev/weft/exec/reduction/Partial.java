package dev.weft.exec.reduction;

import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.step.Slices;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The combination of some consecutive contributions to a whole variable, without its start value.
 *
 * <p>Whether ints overflow, or even stay ints, depends on what came before them. So numbers are combined both as doubles
 * and as wrapping ints, and the choice is made at the end: the wrapped value is exact whenever the true one fits.
 */
public final class Partial {
    /** As it travels. */
    public record Plain(
            BinaryOp op,
            boolean hasNumber,
            boolean allInts,
            long wrapped,
            double number,
            long exponent,
            @Nullable Value other,
            @Nullable String before,
            @Nullable String after) {}

    /** Leaves room for as many terms as a long can count. */
    private static final int SUM_EXPONENT = 64;

    private final BinaryOp op;
    private boolean hasNumber;
    private boolean allInts = true;
    private long wrapped;
    private double number;
    /** The total is the number times 2 to this power, since it may leave the range of doubles where {@code for} would not. */
    private long exponent;

    /** Matrices, a {@link ReducedProduct} of them, or the operands of logic. Nothing else refers to it. */
    private @Nullable Value other;

    /** The text that goes before a string, reversed piece by piece, and the text that goes after it. */
    private @Nullable Deque<String> before;

    private @Nullable StringBuilder after;

    public Partial(BinaryOp op) {
        this.op = op;
    }

    public Partial(Plain plain) {
        op = plain.op;
        hasNumber = plain.hasNumber;
        allInts = plain.allInts;
        wrapped = plain.wrapped;
        number = plain.number;
        exponent = plain.exponent;
        other = plain.other;
        before = plain.before == null ? null : new ArrayDeque<>(List.of(plain.before));
        after = plain.after == null ? null : new StringBuilder(plain.after);
    }

    public Plain plain() {
        return new Plain(
                op,
                hasNumber,
                allInts,
                wrapped,
                number,
                exponent,
                other,
                before == null ? null : String.join("", before),
                after == null ? null : after.toString());
    }

    public void addDouble(double value) {
        allInts = false;
        addNumber(value, 0);
    }

    /** Taking 0 from a double adds -0.0, which no int stands for. */
    public void addInt(long value, boolean subtracted) {
        addNumber(subtracted ? -(double) value : (double) value, subtracted ? -value : value);
    }

    private void addNumber(double value, long whole) {
        if (!hasNumber) {
            hasNumber = true;
            number = value;
            wrapped = whole;
        } else if (op == BinaryOp.ADD) {
            double sum = number + value;
            if (exponent == 0 && !Double.isInfinite(sum)) {
                number = sum;
            } else {
                addScaled(value, 0);
            }
            wrapped += whole;
        } else {
            double earlier = number;
            number = op.apply(earlier, value);
            if (op == BinaryOp.MULTIPLY && !(Double.isFinite(number) && Math.abs(number) >= Double.MIN_NORMAL)) {
                number = withoutExponent(earlier) * withoutExponent(value);
            }
            wrapped = wrap(wrapped, whole);
        }
    }

    /** Adds a term times 2 to a power. The sum is scaled down only while it is out of range. */
    private void addScaled(double term, long power) {
        double sum = Math.scalb(number, (int) exponent - SUM_EXPONENT) + Math.scalb(term, (int) power - SUM_EXPONENT);
        double inRange = Math.scalb(sum, SUM_EXPONENT);
        boolean overflows = Double.isFinite(sum) && Double.isInfinite(inRange);
        number = overflows ? sum : inRange;
        exponent = overflows ? SUM_EXPONENT : 0;
    }

    /** Moves a factor's power of 2 to the exponent, which rounds nothing. */
    private double withoutExponent(double factor) {
        int power = ReducedProduct.exponentOf(factor);
        exponent += power;
        return Math.scalb(factor, -power);
    }

    private double total() {
        return Math.scalb(number, (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, exponent)));
    }

    private long wrap(long a, long b) {
        return switch (op) {
            case ADD -> a + b;
            case MULTIPLY -> a * b;
            case MIN -> Math.min(a, b);
            default -> Math.max(a, b);
        };
    }

    public void addText(String text, Statement.Contribute.Side side) {
        if (side == Statement.Contribute.Side.LEFT) {
            before = before != null ? before : new ArrayDeque<>();
            before.addFirst(text);
        } else {
            after = (after != null ? after : new StringBuilder()).append(text);
        }
    }

    /** @param fresh whether nothing else refers to the value, which may then be kept or reused */
    public void addOther(Value value, boolean fresh, Combiner combiner) {
        if (other == null) {
            other = fresh ? value : Slices.detach(value);
            return;
        }
        other = combiner.combine(other, value);
        if (fresh) {
            combiner.recycle(value);
        }
    }

    /** Takes in the contributions that follow these. */
    public Partial then(Partial later, Combiner combiner) {
        allInts &= later.allInts;
        if (hasNumber && op == BinaryOp.ADD && later.exponent != 0) {
            addScaled(later.number, later.exponent);
        } else if (later.hasNumber) {
            addNumber(later.number, later.wrapped);
            exponent += later.exponent;
        }
        if (later.other != null) {
            addOther(later.other, true, combiner);
        }
        if (later.before != null) {
            addText(String.join("", later.before), Statement.Contribute.Side.LEFT);
        }
        if (later.after != null) {
            addText(later.after.toString(), Statement.Contribute.Side.RIGHT);
        }
        return this;
    }

    public @Nullable DenseMatrix matrix() {
        return op != BinaryOp.MULTIPLY && other instanceof DenseMatrix dense ? dense : null;
    }

    public boolean hasText() {
        return before != null || after != null;
    }

    public boolean hasNumbers() {
        return hasNumber || other != null;
    }

    public long bytes() {
        return 64 + (other == null ? 0 : other.bytes()) + (after == null ? 0 : after.length());
    }

    /** The variable's value after these contributions. */
    public Value applyTo(Value start, Workspace workspace) {
        if (hasText()) {
            String text = ((Scalar) start).text();
            return new StringValue(
                    (before == null ? "" : String.join("", before)) + text + (after == null ? "" : after));
        }
        if (op == BinaryOp.MULTIPLY && (other != null || start instanceof Matrix)) {
            ReducedProduct product = ReducedProduct.of(start);
            if (hasNumber) {
                product = product.times(
                        new ReducedProduct(new DoubleValue(number), new DoubleValue((double) exponent)), workspace);
            }
            return (other == null ? product : product.times(ReducedProduct.of(other), workspace)).unscaled();
        }
        Value value = start;
        if (hasNumber && allInts && start instanceof IntValue whole) {
            value = exactly(whole.value());
        } else if (exponent != 0 && start instanceof Scalar first) {
            addDouble(first.asDouble());
            value = new DoubleValue(total());
        } else if (hasNumber) {
            value = Cells.binary(op, start, new DoubleValue(total()), workspace);
        }
        return other == null ? value : Combiner.inEitherOrder(op, value, other, workspace);
    }

    private Value exactly(long start) {
        long result = wrap(start, wrapped);
        // Wrapping is off by a multiple of 2^64. NaN is infinity times zero, where the result is rightly 0.
        if (Math.abs(op.apply((double) start, total()) - (double) result) >= 0x1p62) {
            throw new ScriptError("integer overflow in a reduction", "start the variable as a double, such as 1.0");
        }
        return new IntValue(result);
    }
}
