package dev.weft.kernel.strip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Seeded operands for the tests of cell-wise kernels, and the plainest way to compute with them. */
public final class CellSamples {
    private static final double[] SPECIAL = {
        0.0,
        -0.0,
        1,
        -1,
        2,
        0.5,
        -0.5,
        2.5,
        -2.5,
        0.49999999999999994,
        0x1p52 + 1,
        1e300,
        -1e300,
        709.7,
        -745,
        -720,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };

    /** On both sides of each length at which a kernel changes its ways. */
    private static final int[] SIDES = {1, 1, 2, 3, 7, 8, 9, 16, 17, 33, 64, 130, 257, 513, 1024, 1025, 2100};

    private final SplittableRandom random;
    private final double specialShare;

    public CellSamples(long seed) {
        this.random = new SplittableRandom(seed);
        this.specialShare = random.nextBoolean() ? 0 : 0.05;
    }

    public static Workspace workspace() {
        return new Workspace(new ThreadBudget(1));
    }

    /** A workspace that has already turned to the vector loops. */
    public static Workspace warmWorkspace(ThreadBudget budget) {
        Workspace workspace = new Workspace(budget);
        for (LoopChooser.Loop loop : LoopChooser.Loop.values()) {
            assertThat(Strips.of(workspace).loops.choose(loop, Integer.MAX_VALUE))
                    .isInstanceOf(VectorLaneLoops.class);
        }
        return workspace;
    }

    /** The program as it is once it has run for long. */
    public static StripProgram withGeneratedLoops(StripProgram program, Value[] values) {
        return StepFusion.fuse(program, values);
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }

    public <T> T oneOf(T[] choices) {
        return choices[below(choices.length)];
    }

    public double number() {
        if (random.nextDouble() < specialShare) {
            return SPECIAL[below(SPECIAL.length)];
        }
        return below(4) == 0 ? below(5) - 2 : random.nextDouble(-4, 4);
    }

    public Shape shape(int mostCells) {
        Shape shape = new Shape(SIDES[below(SIDES.length)], SIDES[below(SIDES.length)]);
        return shape.cells() <= mostCells ? shape : shape(mostCells);
    }

    public DenseMatrix dense(Shape shape) {
        return fill(DenseMatrix.allocate(shape.rows(), shape.cols()));
    }

    DenseMatrix fill(DenseMatrix matrix) {
        for (int r = 0; r < matrix.rows(); r++) {
            for (int c = 0; c < matrix.cols(); c++) {
                matrix.set(r, c, number());
            }
        }
        return matrix;
    }

    public SparseMatrix sparse(Shape shape) {
        SparseMatrix.Builder builder = new SparseMatrix.Builder(shape.rows(), shape.cols(), 0);
        int gap = 1 + below(60);
        for (long cell = below(gap); cell < shape.cells(); cell += 1 + below(gap)) {
            builder.add((int) (cell / shape.cols()), (int) (cell % shape.cols()), number() + 0.0);
        }
        return builder.build();
    }

    /** A scalar, or a matrix that broadcasts to this shape. */
    public Value operand(Shape shape) {
        return switch (below(9)) {
            case 0 -> new DoubleValue(number());
            case 1 -> below(3) == 0 ? BooleanValue.TRUE : new IntValue(below(4));
            case 2 -> dense(new Shape(1, shape.cols()));
            case 3 -> dense(new Shape(shape.rows(), 1));
            case 4 -> dense(new Shape(1, 1));
            default -> dense(shape);
        };
    }

    /** The same cells at another offset and stride. */
    public Value moved(Value value) {
        if (!(value instanceof DenseMatrix matrix)) {
            return value;
        }
        int stride = matrix.cols() + below(3);
        int offset = below(9);
        double[] array = new double[offset + matrix.rows() * stride];
        Arrays.fill(array, Double.NaN);
        return new DenseMatrix(matrix.rows(), matrix.cols(), array, offset, stride).assign(0, 0, matrix);
    }

    public static double cell(Value value, int row, int col) {
        return value instanceof Matrix matrix
                ? matrix.get(matrix.rows() == 1 ? 0 : row, matrix.cols() == 1 ? 0 : col)
                : ((Scalar) value).asDouble();
    }

    public static double[] cells(Value value) {
        return value instanceof Matrix matrix
                ? matrix.toDense().copy().array()
                : new double[] {((Scalar) value).asDouble()};
    }

    /** Tells the two zeros apart, but no two NaNs. */
    public static void assertSameBits(Value actual, Value expected) {
        assertThat(actual.describe()).isEqualTo(expected.describe());
        if (expected instanceof Scalar scalar) {
            assertThat(actual).isEqualTo(scalar);
            return;
        }
        double[] got = cells(actual);
        double[] wanted = cells(expected);
        int at = Arrays.mismatch(got, wanted);
        assertThat(at)
                .as(() -> "cell " + at + " is " + got[at] + ", not " + wanted[at])
                .isNegative();
    }

    public static double[] special() {
        return SPECIAL.clone();
    }
}
