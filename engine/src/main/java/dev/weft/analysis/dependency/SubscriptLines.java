package dev.weft.analysis.dependency;

import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.loop.task.IterationRange;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Bounds terms, at one entry to their loop, by two parallel lines: in iteration t, counted from 0, a term lies between
 * {@code low + slope * t} and {@code high + slope * t}. The lines are NaN if there are none. Only a constant may be a
 * fraction; any other term that has lines is whole.
 */
final class SubscriptLines {
    /** Up to here ints and doubles compute alike, and nothing rounds. */
    private static final double MOST_EXACT = 0x1p50;

    /** The lines of one term. It is made from its operands' or, for an input, from the variable with this number. */
    static final class Line {
        private final Term term;
        private final int variable;
        private final @Nullable Line left;
        private final @Nullable Line right;
        double low = Double.NaN;
        double high = Double.NaN;
        double slope;

        private Line(Term term, int variable, @Nullable Line left, @Nullable Line right) {
            this.term = term;
            this.variable = variable;
            this.left = left;
            this.right = right;
        }

        private boolean isConstant() {
            return slope == 0 && low == high;
        }

        boolean isWhole() {
            return low == Math.rint(low);
        }

        /** The low line at t = 0, if it has to have another slope. */
        double lowAt(double otherSlope, double last) {
            return low + Math.min(0, (slope - otherSlope) * last);
        }

        double highAt(double otherSlope, double last) {
            return high + Math.max(0, (slope - otherSlope) * last);
        }
    }

    private final ToIntFunction<String> numbers;
    private final Line counter;
    private final IdentityHashMap<Term, Line> byTerm = new IdentityHashMap<>();
    private final List<Line> varying = new ArrayList<>();

    /** The number of the last iteration. */
    private double last;

    /** @param numbers by which {@link #evaluate} will ask for variables */
    SubscriptLines(Term.Counter counter, ToIntFunction<String> numbers) {
        this.numbers = numbers;
        this.counter = new Line(counter, -1, null, null);
        byTerm.put(counter, this.counter);
    }

    /** The lines of a term, which each {@link #evaluate} brings up to date. */
    Line of(Term term) {
        Line line = byTerm.get(term);
        if (line == null) {
            line = make(term);
            byTerm.put(term, line);
            if (term instanceof Term.Constant constant) {
                setConstant(line, numberIn(constant.value()));
            } else if (line.variable >= 0 || line.left != null) {
                varying.add(line);
            }
        }
        return line;
    }

    private Line make(Term term) {
        if (term instanceof Term.Input input) {
            return new Line(term, numbers.applyAsInt(input.variable()), null, null);
        }
        if (term instanceof Term.Size size) {
            return new Line(term, numbers.applyAsInt(size.variable()), null, null);
        }
        if (term instanceof Term.Unary unary) {
            return new Line(term, -1, of(unary.operand()), null);
        }
        if (term instanceof Term.Cast cast) {
            return new Line(term, -1, of(cast.operand()), null);
        }
        if (term instanceof Term.Binary binary) {
            return new Line(term, -1, of(binary.left()), of(binary.right()));
        }
        if (term instanceof Term.Choice choice) {
            return new Line(term, -1, of(choice.whenTrue()), of(choice.whenFalse()));
        }
        if (term instanceof Term.Counter inner && inner.step() == null) {
            return new Line(term, -1, of(inner.from()), of(inner.to()));
        }
        return new Line(term, -1, null, null);
    }

    void evaluate(IterationRange range, IntFunction<@Nullable Value> variables) {
        last = (double) (range.count() - 1);
        set(counter, (double) range.first(), (double) range.first(), (double) range.step());
        for (int i = 0; i < varying.size(); i++) {
            Line line = varying.get(i);
            Line a = line.left;
            Line b = line.right;
            if (a == null) {
                setConstant(line, input(line.term, variables.apply(line.variable)));
            } else if (b == null) {
                unary(line, a);
            } else if (line.term instanceof Term.Binary binary) {
                binary(line, binary.op(), a, b);
            } else {
                between(line, a, b);
            }
        }
    }

    private static double input(Term term, @Nullable Value value) {
        if (term instanceof Term.Size size && value != null) {
            long extent = size.extent().in(Fact.of(value));
            return extent == Fact.UNKNOWN ? Double.NaN : (double) extent;
        }
        return numberIn(value);
    }

    private static double numberIn(@Nullable Value value) {
        return value instanceof IntValue || value instanceof DoubleValue ? ((Scalar) value).asDouble() : Double.NaN;
    }

    private void unary(Line line, Line a) {
        UnaryOp op = line.term instanceof Term.Unary unary ? unary.op() : null;
        boolean rounds = op == UnaryOp.FLOOR || op == UnaryOp.CEIL || op == UnaryOp.ROUND;
        if (op == UnaryOp.NEGATE) {
            set(line, -a.high, -a.low, -a.slope);
        } else if (op != null && !rounds) {
            setConstant(line, Double.NaN);
        } else if (a.isWhole() || (line.term instanceof Term.Cast cast && cast.type() == ValueType.DOUBLE)) {
            set(line, a.low, a.high, a.slope);
        } else {
            setConstant(line, op != null ? op.apply(a.low) : a.low < 0 ? Math.ceil(a.low) : Math.floor(a.low));
        }
    }

    private void binary(Line line, BinaryOp op, Line a, Line b) {
        boolean whole = a.isWhole() && b.isWhole();
        boolean constant = a.isConstant() && b.isConstant();
        if (op == BinaryOp.ADD && (whole || constant)) {
            set(line, a.low + b.low, a.high + b.high, a.slope + b.slope);
        } else if (op == BinaryOp.SUBTRACT && (whole || constant)) {
            set(line, a.low - b.high, a.high - b.low, a.slope - b.slope);
        } else if (op == BinaryOp.MULTIPLY && (constant || (whole && (a.isConstant() || b.isConstant())))) {
            scale(line, b.isConstant() ? a : b, b.isConstant() ? b.low : a.low);
        } else if ((op == BinaryOp.MIN || op == BinaryOp.MAX) && whole) {
            // The steeper operand bounds one side, and that is the side which keeps blocks apart.
            Line steep = Math.abs(a.slope) >= Math.abs(b.slope) ? a : b;
            set(
                    line,
                    op.apply(a.lowAt(steep.slope, last), b.lowAt(steep.slope, last)),
                    op.apply(a.highAt(steep.slope, last), b.highAt(steep.slope, last)),
                    steep.slope);
        } else if (constant
                && (op == BinaryOp.DIVIDE || (whole && (op == BinaryOp.MODULO || op == BinaryOp.QUOTIENT)))) {
            setConstant(line, b.low == 0 ? Double.NaN : op.apply(a.low, b.low));
        } else if (op == BinaryOp.MODULO && whole && b.isConstant() && b.low > 0 && a.lowAt(0, last) >= 0) {
            remainder(line, a, b.low);
        } else {
            setConstant(line, Double.NaN);
        }
    }

    private void scale(Line line, Line a, double factor) {
        set(line, (factor < 0 ? a.high : a.low) * factor, (factor < 0 ? a.low : a.high) * factor, a.slope * factor);
    }

    private void remainder(Line line, Line a, double divisor) {
        double taken = Math.floor(a.lowAt(0, last) / divisor) * divisor;
        if (a.highAt(0, last) < taken + divisor) {
            set(line, a.low - taken, a.high - taken, a.slope);
        } else {
            set(line, 0, divisor - 1, 0);
        }
    }

    /** For either of two values, or any whole number between them. */
    private void between(Line line, Line a, Line b) {
        if (a.isWhole() && b.isWhole()) {
            set(line, Math.min(a.low, b.lowAt(a.slope, last)), Math.max(a.high, b.highAt(a.slope, last)), a.slope);
        } else {
            setConstant(line, Double.NaN);
        }
    }

    private void setConstant(Line line, double value) {
        set(line, value, value, 0);
    }

    private void set(Line line, double low, double high, double slope) {
        boolean exact = Math.abs(low) + Math.abs(high) + Math.abs(slope) * (last + 1) <= MOST_EXACT;
        line.low = exact ? low : Double.NaN;
        line.high = exact ? high : Double.NaN;
        line.slope = exact ? slope : 0;
    }
}
