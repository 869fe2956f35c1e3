package dev.weft.kernel.strip;

import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.math.MultiplyAdd;
import dev.weft.kernel.math.SinCos;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import java.util.Arrays;

/** One loop over a strip. It reads numbers and matrices by register, and strips by slot. */
@SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
public interface StripStep {
    /** Stands for a factor or an addend that leaves a value as it is. */
    int NO_REGISTER = -1;

    /** The slot that it writes. */
    int out();

    boolean reads(int slot);

    /** Computes the block of {@code rows} by {@code cols} cells whose corner is at {@code row} and {@code col}. */
    void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols);

    /** The same for the last step of a program, whose block goes to that place in a matrix. */
    default void runInto(
            DenseMatrix target, Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
        run(values, slots, strips, row, col, rows, cols);
        Strips.store(slots[out()], target, row, col, rows, cols);
    }

    default boolean isNeverNegative(Value[] values) {
        return false;
    }

    /** The value of a scalar or of a 1 x 1 matrix. */
    static double number(Value value) {
        if (value instanceof DoubleValue number) {
            return number.value();
        }
        return value instanceof Matrix cell ? cell.get(0, 0) : ((Scalar) value).asDouble();
    }

    /** A number that is known only when the chain runs: that of a register, if there is one, times a constant. */
    record Coefficient(int register, double constant) {
        static final Coefficient ONE = new Coefficient(NO_REGISTER, 1);

        /** Adding 0.0 would turn -0.0 into 0.0. */
        static final Coefficient NOTHING = new Coefficient(NO_REGISTER, -0.0);

        Coefficient negated() {
            return new Coefficient(register, -constant);
        }

        /** Whether it is always this number, with this sign. */
        boolean is(double number) {
            return register == NO_REGISTER && Double.compare(constant, number) == 0;
        }

        double in(Value[] values) {
            return register == NO_REGISTER ? constant : constant * number(values[register]);
        }
    }

    record Fill(int register, int out) implements StripStep {
        @Override
        public boolean reads(int slot) {
            return false;
        }

        @Override
        public void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
            Arrays.fill(slots[out], 0, rows * cols, number(values[register]));
        }
    }

    record Load(int register, int out) implements StripStep {
        @Override
        public boolean reads(int slot) {
            return false;
        }

        @Override
        public void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
            strips.load((Matrix) values[register], row, col, rows, cols, slots[out]);
        }
    }

    /** {@code a * factor + addend}, rounded after each operation. */
    record Scale(int a, Coefficient factor, Coefficient addend, int out) implements StripStep {
        @Override
        public boolean reads(int slot) {
            return slot == a;
        }

        @Override
        public void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
            StripLoops.scale(slots[a], factor.in(values), addend.in(values), slots[out], rows * cols);
        }
    }

    /** {@code a * aFactor + b * bFactor + addend}, rounded after each operation. */
    record Combine(int a, Coefficient aFactor, int b, Coefficient bFactor, Coefficient addend, int out)
            implements StripStep {
        @Override
        public boolean reads(int slot) {
            return slot == a || slot == b;
        }

        @Override
        public void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
            StripLoops.combine(
                    slots[a],
                    aFactor.in(values),
                    slots[b],
                    bFactor.in(values),
                    addend.in(values),
                    slots[out],
                    rows * cols);
        }
    }

    /** A power whose exponent is the same for all cells, and usually 2. */
    record Raise(int base, int exponentRegister, int out) implements StripStep {
        @Override
        public boolean reads(int slot) {
            return slot == base;
        }

        @Override
        public boolean isNeverNegative(Value[] values) {
            return isSquare(values);
        }

        boolean isSquare(Value[] values) {
            return number(values[exponentRegister]) == 2;
        }

        @Override
        public void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
            PowerLoops.power(slots[base], number(values[exponentRegister]), slots[out], rows * cols, strips);
        }
    }

    /** @param outcomes for the operations that depend only on how a cell compares with zero */
    record Unary(UnaryOp op, int operand, int out, double[] outcomes) implements StripStep {
        Unary(UnaryOp op, int operand, int out) {
            this(op, operand, out, new double[] {op.apply(Double.NaN), op.apply(-1), op.apply(1), op.apply(0)});
        }

        @Override
        public boolean reads(int slot) {
            return slot == operand;
        }

        @Override
        public boolean isNeverNegative(Value[] values) {
            return op == UnaryOp.ABS || op == UnaryOp.EXP;
        }

        @Override
        public void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
            double[] a = slots[operand];
            double[] result = slots[out];
            int n = rows * cols;
            if (!MultiplyAdd.IS_FUSED && StagedLoops.computes(op)) {
                StripLoops.each(op, a, result, n);
                return;
            }
            switch (op) {
                case ABS -> StripLoops.abs(a, result, n);
                case SQRT -> StripLoops.sqrt(a, result, n);
                case EXP -> StagedLoops.exp(a, result, n, strips);
                case LOG -> StagedLoops.log(a, result, n, strips);
                case TANH -> StagedLoops.tanh(a, result, n, strips);
                case SIN -> StagedLoops.sine(a, SinCos.SINE, result, n, strips);
                case COS -> StagedLoops.sine(a, SinCos.COSINE, result, n, strips);
                case ROUND -> StripLoops.round(a, result, n);
                case FLOOR -> StripLoops.floor(a, result, n);
                case CEIL -> StripLoops.ceil(a, result, n);
                case NOT, SIGN, IS_NAN -> compare(a, strips.zeros, outcomes, result, n, strips);
                default -> StripLoops.each(op, a, result, n);
            }
        }
    }

    /** @param outcomes for a comparison, what it gives; for logic, the truth of a cell */
    record Binary(BinaryOp op, int left, int right, int out, double[] outcomes) implements StripStep {
        Binary(BinaryOp op, int left, int right, int out) {
            this(op, left, right, out, outcomesOf(op.isComparison() ? op : BinaryOp.NOT_EQUAL));
        }

        private static double[] outcomesOf(BinaryOp test) {
            return new double[] {test.apply(Double.NaN, 0), test.apply(-1, 0), test.apply(1, 0), test.apply(0, 0)};
        }

        @Override
        public boolean reads(int slot) {
            return slot == left || slot == right;
        }

        @Override
        public boolean isNeverNegative(Value[] values) {
            return op.givesTruth() || (op == BinaryOp.MULTIPLY && left == right);
        }

        @Override
        public void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
            double[] a = slots[left];
            double[] b = slots[right];
            double[] result = slots[out];
            int n = rows * cols;
            if (op.isWholeDivision() && StripLoops.hasLargeDividend(a, n)) {
                StripLoops.each(op, a, b, result, n);
                return;
            }
            switch (op) {
                case MULTIPLY -> StripLoops.multiply(a, b, result, n);
                case DIVIDE -> StripLoops.divide(a, b, result, n);
                case POWER -> PowerLoops.power(a, b, result, n, strips);
                case MODULO -> StripLoops.modulo(a, b, result, n);
                case QUOTIENT -> StripLoops.quotient(a, b, result, n);
                case MIN -> StripLoops.min(a, b, result, n);
                case MAX -> StripLoops.max(a, b, result, n);
                case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, NOT_EQUAL ->
                    compare(a, b, outcomes, result, n, strips);
                case AND, OR, XOR -> logic(a, b, result, n, strips);
                default -> StripLoops.each(op, a, b, result, n);
            }
        }

        private void logic(double[] a, double[] b, double[] result, int n, Strips strips) {
            compare(a, strips.zeros, outcomes, strips.spare, n, strips);
            compare(b, strips.zeros, outcomes, result, n, strips);
            switch (op) {
                case AND -> StripLoops.multiply(strips.spare, result, result, n);
                case OR -> StripLoops.max(strips.spare, result, result, n);
                default -> compare(strips.spare, result, outcomes, result, n, strips);
            }
        }
    }

    record Select(int condition, int whenTrue, int whenFalse, int out) implements StripStep {
        @Override
        public boolean reads(int slot) {
            return slot == condition || slot == whenTrue || slot == whenFalse;
        }

        @Override
        public void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
            strips.loops
                    .choose(LoopChooser.Loop.SELECT, rows * cols)
                    .select(slots[condition], slots[whenTrue], slots[whenFalse], slots[out], rows * cols);
        }
    }

    private static void compare(double[] a, double[] b, double[] outcomes, double[] out, int n, Strips strips) {
        strips.loops.choose(LoopChooser.Loop.COMPARE, n).compare(a, b, outcomes, out, n);
    }
}
