package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.DoubleValue;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.algebra.Factorisations;
import dev.weft.kernel.algebra.LinearSystems;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.reorganisation.Reshaping;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Solvers and decompositions. */
public final class AlgebraBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of(
                "solve", "inv/inverse", "cholesky", "lu", "qr", "eigen", "svd", "det", "sqrtMatrixJava", "trace");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "solve" ->
                builtin.takes("A", "b")
                        .about(
                                "The x with `A %*% x = b`; for a tall `A`, that of least squares. A singular `A` is an error.")
                        .yields(arguments -> Fact.matrix(
                                arguments.fact("A").cols(), arguments.fact("b").cols()))
                        .runs(AlgebraBuiltins::solve);
            case "inv" ->
                builtin.takes("A")
                        .about("The inverse. A singular `A` is an error.")
                        .yields(AlgebraBuiltins::denseLike)
                        .runs(call -> LinearSystems.invert(square(call), call.workspace()));
            case "cholesky" ->
                builtin.takes("A")
                        .about("The lower factor of a symmetric, positive definite matrix.")
                        .yields(AlgebraBuiltins::denseLike)
                        .runs(call -> Factorisations.cholesky(square(call), call.workspace()));
            case "lu" ->
                builtin.takes("A")
                        .about("`[P, L, U]` with `P %*% A = L %*% U`.")
                        .results(3)
                        .yields(AlgebraBuiltins::denseLike)
                        .runs(call -> ListValue.of(Factorisations.lu(square(call), call.workspace())));
            case "qr" ->
                builtin.takes("A")
                        .about("`[H, R]`, where `H` holds the Householder vectors and is not Q.")
                        .results(2)
                        .yields(AlgebraBuiltins::denseLike)
                        .runs(call -> ListValue.of(Factorisations.qr(withCells(call), call.workspace())));
            case "eigen" ->
                builtin.takes("A")
                        .about("`[values, vectors]` of a symmetric matrix, in ascending order.")
                        .results(2)
                        .yields(arguments -> Fact.matrix(arguments.get(0).rows(), 1))
                        .runs(call -> ListValue.of(Factorisations.eigen(square(call), call.workspace())));
            case "svd" ->
                builtin.takes("A")
                        .about(
                                "`[U, S, V]` with `A = U %*% S %*% t(V)`, in thin form; `S` is a descending diagonal matrix.")
                        .results(3)
                        .yields(AlgebraBuiltins::leftVectorsFact)
                        .runs(call -> ListValue.of(Factorisations.svd(withCells(call), call.workspace())));
            case "det" ->
                builtin.takes("A")
                        .about("The determinant.")
                        .yields(Fact.DOUBLE)
                        .runs(call -> new DoubleValue(Factorisations.determinant(square(call))));
            case "sqrtMatrixJava" ->
                builtin.takes("A")
                        .about(
                                "The root of a symmetric, positive semi-definite matrix, as the library's `sqrtMatrix` calls it.")
                        .yields(AlgebraBuiltins::denseLike)
                        .runs(call -> Factorisations.squareRoot(square(call), call.workspace()));
            case "trace" ->
                builtin.takes("A")
                        .about("The sum of the diagonal of a square matrix.")
                        .yields(Fact.DOUBLE)
                        .runs(AlgebraBuiltins::trace);
            default -> null;
        };
    }

    private static Fact denseLike(Facts arguments) {
        return Facts.matrixLike(arguments.get(0)).withDensity(1);
    }

    private static Fact leftVectorsFact(Facts arguments) {
        Fact a = arguments.get(0);
        return Fact.matrix(a.rows(), a.hasShape() ? Math.min(a.rows(), a.cols()) : Fact.UNKNOWN);
    }

    private static Value solve(Invocation call) {
        Matrix a = withCells(call);
        Matrix b = call.matrix("b");
        if (a.rows() < a.cols()) {
            throw call.wrongType(
                    "A",
                    "a square or tall matrix",
                    "with more unknowns than equations, solve the regularised normal equations");
        }
        if (b.rows() != a.rows()) {
            throw call.mismatch(a, b, "give `b` one row for each row of `A`");
        }
        return LinearSystems.solve(a, b, call.workspace());
    }

    private static Value trace(Invocation call) {
        Aggregation sum = new Aggregation(Aggregation.Statistic.SUM, Aggregation.Axis.ALL);
        return Aggregates.of(
                sum, Reshaping.takeDiagonal(requireSquare(call, call.matrix("A")), call.workspace()), call.workspace());
    }

    private static Matrix withCells(Invocation call) {
        Matrix a = call.matrix("A");
        if (a.cells() == 0) {
            throw call.wrongType("A", "at least one cell", "check its size before the call");
        }
        return a;
    }

    private static Matrix square(Invocation call) {
        return requireSquare(call, withCells(call));
    }

    private static Matrix requireSquare(Invocation call, Matrix a) {
        if (a.rows() != a.cols()) {
            throw call.wrongType("A", "a square matrix", "give it as many rows as columns");
        }
        return a;
    }
}
