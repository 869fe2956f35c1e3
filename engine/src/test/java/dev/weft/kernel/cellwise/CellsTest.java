package dev.weft.kernel.cellwise;

import static dev.weft.kernel.strip.CellSamples.assertSameBits;
import static dev.weft.kernel.strip.CellSamples.cell;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.strip.CellSamples;
import dev.weft.runtime.ScriptError;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CellsTest {
    private interface Rule {
        double at(int row, int col);
    }

    private final Workspace plain = CellSamples.workspace();
    private final Workspace warm = CellSamples.warmWorkspace(plain.budget());

    @ParameterizedTest
    @EnumSource
    void unaryOperationsGiveTheBitsOfScalars(UnaryOp op) {
        for (int seed = 0; seed < 20; seed++) {
            CellSamples samples = new CellSamples(seed);
            Matrix x = seed == 0 ? DenseMatrix.column(CellSamples.special()) : samples.dense(samples.shape(5000));
            Matrix expected = tabulate(Shape.of(x), (r, c) -> op.apply(x.get(r, c)));
            assertSameBits(Cells.unary(op, x, plain), expected);
            assertSameBits(Cells.unary(op, samples.moved(x), warm), expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void binaryOperationsGiveTheBitsOfScalars(BinaryOp op) {
        double[] special = CellSamples.special();
        checkBinary(
                op,
                DenseMatrix.column(special),
                new DenseMatrix(1, special.length, special),
                new Shape(special.length, special.length));
        for (int seed = 0; seed < 60; seed++) {
            CellSamples samples = new CellSamples(seed);
            Shape shape = samples.shape(5000);
            Value matrix = samples.moved(samples.dense(shape));
            checkBinary(op, matrix, samples.moved(samples.operand(shape)), shape);
            checkBinary(op, new DoubleValue(samples.number()), matrix, shape);
            checkBinary(
                    op, samples.dense(new Shape(shape.rows(), 1)), samples.dense(new Shape(1, shape.cols())), shape);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EXP", "LOG"})
    void cellsOfAnyMagnitudeGiveTheBitsOfScalars(UnaryOp op) {
        for (int exponent = -1074; exponent <= 1024; exponent++) {
            for (double sign : new double[] {1.4, -1.4}) {
                Matrix x = DenseMatrix.column(0.3, Math.scalb(sign, exponent), 7, exponent * 0.7);
                Matrix expected = tabulate(Shape.of(x), (r, c) -> op.apply(x.get(r, c)));
                Region firstThree = new Region(0, 0, 3, 1);
                assertSameBits(Cells.unary(op, x, plain), expected);
                assertSameBits(Cells.unary(op, x.slice(firstThree), plain), expected.slice(firstThree));
            }
        }
    }

    @Test
    void powersGiveTheBitsOfScalars() {
        for (int halves = -17; halves <= 17; halves++) {
            Shape shape = new Shape(70, 31);
            checkBinary(BinaryOp.POWER, new CellSamples(halves).dense(shape), new DoubleValue(halves / 2.0), shape);
        }
    }

    private void checkBinary(BinaryOp op, Value left, Value right, Shape shape) {
        Matrix expected = tabulate(shape, (r, c) -> op.apply(cell(left, r, c), cell(right, r, c)));
        assertSameBits(Cells.binary(op, left, right, plain), expected);
        assertSameBits(Cells.binary(op, left, right, warm), expected);
    }

    @ParameterizedTest
    @EnumSource
    void sparseOperandsGiveTheValuesOfDenseOnes(BinaryOp op) {
        for (int seed = 0; seed < 40; seed++) {
            CellSamples samples = new CellSamples(seed);
            Shape shape = seed % 2 == 0 ? new Shape(130, 131) : samples.shape(3000);
            SparseMatrix sparse = samples.sparse(shape);
            Value other = samples.below(4) == 0 ? samples.sparse(shape) : samples.operand(shape);
            assertSameValues(
                    Cells.binary(op, sparse, other, plain),
                    shape,
                    (r, c) -> op.apply(sparse.get(r, c), cell(other, r, c)));
            Value left = other instanceof Matrix ? samples.dense(shape) : other;
            assertSameValues(
                    Cells.binary(op, left, sparse, plain),
                    shape,
                    (r, c) -> op.apply(cell(left, r, c), sparse.get(r, c)));
            UnaryOp unary = samples.oneOf(UnaryOp.values());
            assertSameValues(Cells.unary(unary, sparse, plain), shape, (r, c) -> unary.apply(sparse.get(r, c)));
        }
    }

    @Test
    void selectionTakesAnyMixOfFormats() {
        for (int seed = 0; seed < 200; seed++) {
            CellSamples samples = new CellSamples(seed);
            Shape shape = samples.shape(3000);
            Value[] choices = {
                samples.dense(shape),
                samples.sparse(shape),
                samples.sparse(shape),
                new IntValue(0),
                new DoubleValue(samples.number())
            };
            Value test = samples.oneOf(choices);
            Value a = samples.oneOf(choices);
            Value b = test instanceof Scalar && a instanceof Scalar ? choices[seed % 2] : samples.oneOf(choices);
            assertSameValues(
                    Cells.select(test, a, b, seed % 3 == 0 ? plain : warm),
                    shape,
                    (r, c) -> cell(cell(test, r, c) != 0 ? a : b, r, c));
        }
    }

    @Test
    void aHugeSparseMatrixStaysSparseAndKeepsItsNaNs() {
        int side = 100_000;
        SparseMatrix.Builder builder = new SparseMatrix.Builder(side, side, 1);
        builder.add(5, 6, -4);
        SparseMatrix huge = builder.build();
        double[] factors = new double[side];
        Arrays.fill(factors, 2);
        factors[9] = Double.NaN;

        Matrix product = (Matrix) Cells.binary(BinaryOp.MULTIPLY, huge, DenseMatrix.column(factors), plain);

        assertThat(product.countNonZeros()).isEqualTo(side + 1);
        assertThat(product.get(5, 6)).isEqualTo(-8);
        assertThat(product.get(9, 77)).isNaN();
        assertThat(((Matrix) Cells.unary(UnaryOp.ABS, huge, plain)).get(5, 6)).isEqualTo(4);
        assertThat(((Matrix) Cells.select(huge, new IntValue(3), huge, plain)).get(5, 6))
                .isEqualTo(3);
        assertThatThrownBy(() -> Cells.binary(BinaryOp.ADD, huge, new IntValue(1), plain))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("limit");
    }

    @Test
    void aHugeOuterComparisonIsSparse() {
        double[] labels =
                IntStream.range(0, 100_000).mapToDouble(i -> i * 7 % 100_000).toArray();
        Matrix matches = (Matrix) Cells.binary(
                BinaryOp.EQUAL, DenseMatrix.column(labels), new DenseMatrix(1, labels.length, labels), plain);
        assertThat(matches.countNonZeros()).isEqualTo(labels.length);
        assertThat(matches.get(4321, 4321)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"EQUAL, 0", "LESS, 6", "LESS_EQUAL, 6", "GREATER, -6", "GREATER_EQUAL, -6"})
    void sortingFindsTheMatchesOfAnOuterComparison(BinaryOp op, double shift) {
        for (int seed = 0; seed < 6; seed++) {
            CellSamples samples = new CellSamples(seed);
            Matrix column = (Matrix)
                    Cells.binary(BinaryOp.ADD, samples.dense(new Shape(150, 1)), new DoubleValue(shift), plain);
            Matrix row = samples.dense(new Shape(1, 140));
            assertSameValues(
                    requireNonNull(OuterComparison.of(op, column, row)),
                    new Shape(150, 140),
                    (r, c) -> op.apply(column.get(r, 0), row.get(0, c)));
        }
    }

    @Test
    void operandsThatDoNotFitAreRefused() {
        Matrix matrix = DenseMatrix.allocate(3, 4);
        Matrix column = DenseMatrix.allocate(3, 1);
        assertThatThrownBy(() -> Cells.binary(BinaryOp.ADD, column, matrix, plain))
                .isInstanceOf(ScriptError.class)
                .hasMessageContainingAll("dimensions", "3 x 1", "3 x 4");
        assertThatThrownBy(() -> Cells.select(matrix, column, matrix, plain))
                .hasMessageContainingAll("dimensions", "ifelse");
        assertThatThrownBy(() -> Cells.binary(BinaryOp.ADD, matrix, new StringValue("a"), plain))
                .hasMessageContaining("string");
        assertThatThrownBy(() -> Cells.unary(UnaryOp.EXP, ListValue.of(List.of()), plain))
                .hasMessageContaining("list");
    }

    @Test
    void emptyMatricesKeepTheirShape() {
        assertThat(Cells.binary(BinaryOp.ADD, DenseMatrix.allocate(0, 3), DenseMatrix.allocate(1, 3), plain)
                        .describe())
                .isEqualTo("a 0 x 3 matrix");
        assertThat(Cells.binary(
                                BinaryOp.MULTIPLY,
                                DenseMatrix.allocate(2, 0).toSparse(),
                                DenseMatrix.allocate(2, 0),
                                plain)
                        .describe())
                .isEqualTo("a 2 x 0 matrix");
    }

    @Test
    void framesCompareCellByCell() {
        Frame left = new Frame(3, List.of("fruit"), List.of(ValueType.STRING));
        left.set(0, 0, new StringValue("pear"));
        left.set(1, 0, new StringValue("fig"));
        Frame right = left.copy();
        right.set(1, 0, null);
        Frame equal = (Frame) Cells.binary(BinaryOp.EQUAL, left, right, plain);
        assertThat(IntStream.range(0, 3).mapToObj(r -> equal.get(r, 0)))
                .containsExactly(BooleanValue.TRUE, BooleanValue.FALSE, BooleanValue.TRUE);
    }

    private void assertSameValues(Value actual, Shape shape, Rule rule) {
        Matrix matrix = (Matrix) actual;
        assertSameBits(
                tabulate(Shape.of(matrix), (r, c) -> matrix.get(r, c) + 0.0),
                tabulate(shape, (r, c) -> rule.at(r, c) + 0.0));
    }

    private static Matrix tabulate(Shape shape, Rule rule) {
        DenseMatrix matrix = DenseMatrix.allocate(shape.rows(), shape.cols());
        for (int r = 0; r < shape.rows(); r++) {
            for (int c = 0; c < shape.cols(); c++) {
                matrix.set(r, c, rule.at(r, c));
            }
        }
        return matrix;
    }
}
