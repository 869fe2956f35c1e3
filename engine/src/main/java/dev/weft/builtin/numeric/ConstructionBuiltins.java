package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Casts;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.Sequence;
import dev.weft.kernel.reorganisation.Fills;
import dev.weft.kernel.reorganisation.Reshaping;
import dev.weft.kernel.reorganisation.Triangle;
import dev.weft.runtime.ScriptError;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** The built-ins that make a matrix from numbers or give its cells another shape. */
public final class ConstructionBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of("matrix", "seq", "diag", "lower.tri", "upper.tri");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "matrix" ->
                builtin.takes("data", "rows", "cols", "byrow?")
                        .about(
                                "Fills with a number, reads a string of numbers, or reshapes a matrix. `byrow=FALSE` reshapes by columns.")
                        .yields(ConstructionBuiltins::matrixFact)
                        .runs(ConstructionBuiltins::matrix);
            case "seq" ->
                builtin.takes("from", "to", "incr?")
                        .about(
                                "A column from `from` to `to`. The step defaults to 1, or to -1 downward; one that leads away from `to` is an error. A value within 1e-10 steps of `to` is included.")
                        .yields(ConstructionBuiltins::sequenceFact)
                        .runs(ConstructionBuiltins::sequence);
            case "diag" ->
                builtin.takes("x")
                        .about("Turns a column into a diagonal matrix, and a square matrix into its diagonal.")
                        .yields(ConstructionBuiltins::diagonalFact)
                        .runs(ConstructionBuiltins::diagonal);
            case "lower.tri" -> triangle(builtin, Triangle.Side.LOWER);
            case "upper.tri" -> triangle(builtin, Triangle.Side.UPPER);
            default -> null;
        };
    }

    private static Fact matrixFact(Facts arguments) {
        Fact data = arguments.fact("data");
        Fact matrix = Fact.matrix(
                arguments.fact("rows").asSize(), arguments.fact("cols").asSize());
        return matrix.rows() == 1 || matrix.cols() == 1 ? matrix : matrix.withDensity(data.density());
    }

    private static Value matrix(Invocation call) {
        int rows = call.count("rows");
        int cols = call.count("cols");
        Value data = call.value("data");
        if (data instanceof StringValue text) {
            return parse(text.text(), rows, cols);
        }
        if (data instanceof Scalar number) {
            Matrix zeros = Double.doubleToRawLongBits(number.asDouble()) == 0
                    ? call.context().unallocatedZeros(rows, cols)
                    : null;
            return zeros != null ? zeros : Fills.constant(rows, cols, number.asDouble(), call.workspace());
        }
        Matrix source = data instanceof ListValue ? Casts.toMatrix(data, call.workspace()) : call.matrix("data");
        requireCells(source.cells(), rows, cols);
        return call.flag("byrow", true)
                ? Reshaping.byRows(source, rows, cols)
                : Reshaping.byColumns(source, rows, cols, call.workspace());
    }

    private static Matrix parse(String text, int rows, int cols) {
        StringTokenizer numbers = new StringTokenizer(text);
        requireCells(numbers.countTokens(), rows, cols);
        double[] cells = new double[rows * cols];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new StringValue(numbers.nextToken()).parse().asDouble();
        }
        return new DenseMatrix(rows, cols, cells);
    }

    private static void requireCells(long given, int rows, int cols) {
        if (given != (long) rows * cols) {
            throw new ScriptError(
                    "matrix got " + given + " values, but a size of " + rows + " x " + cols + " needs "
                            + (long) rows * cols,
                    "make rows times cols equal the number of values; in a string, put spaces between them");
        }
    }

    private static Fact sequenceFact(Facts arguments) {
        double from = arguments.number("from");
        double to = arguments.number("to");
        double step = arguments.has("incr") ? arguments.number("incr") : Sequence.usualStep(from, to);
        long length = Sequence.length(from, to, step);
        return Fact.matrix(length < 1 || length > Matrix.MAX_STORED ? Fact.UNKNOWN : length, 1);
    }

    private static Value sequence(Invocation call) {
        double from = call.number("from");
        double to = call.number("to");
        return Fills.sequence(from, to, call.number("incr", Sequence.usualStep(from, to)), call.workspace());
    }

    private static Fact diagonalFact(Facts arguments) {
        Fact x = arguments.get(0);
        if (x.cols() == 1) {
            return Facts.matrixWith(x.rows(), x.rows(), (double) x.rows());
        }
        return x.cols() == Fact.UNKNOWN ? Fact.matrix(x.rows(), Fact.UNKNOWN) : Fact.matrix(x.cols(), 1);
    }

    private static Value diagonal(Invocation call) {
        Matrix x = call.matrix("x");
        if (x.cols() == 1) {
            return Reshaping.spreadDiagonal(x, call.workspace());
        }
        if (x.rows() != x.cols()) {
            throw call.wrongType(
                    "x", "a column or a square matrix", x.rows() == 1 ? "transpose it with t" : "take a square slice");
        }
        return Reshaping.takeDiagonal(x, call.workspace());
    }

    private static Builtin triangle(Builtin.Builder builtin, Triangle.Side side) {
        return builtin.takes("target", "diag?", "values?")
                .about(
                        "Ones in the triangle or, with `values=TRUE`, the cells themselves. `diag=TRUE` includes the diagonal.")
                .yields(arguments -> Facts.matrixLike(arguments.fact("target")))
                .runs(call -> {
                    Matrix target = call.matrix("target");
                    Triangle triangle = new Triangle(side, call.flag("diag", false));
                    return call.flag("values", false)
                            ? triangle.cellsOf(target, call.workspace())
                            : triangle.ones(target.rows(), target.cols(), call.workspace());
                });
    }
}
