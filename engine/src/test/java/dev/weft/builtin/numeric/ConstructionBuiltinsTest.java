package dev.weft.builtin.numeric;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.callIn;
import static dev.weft.builtin.Calls.column;
import static dev.weft.builtin.Calls.matrix;
import static dev.weft.builtin.Calls.matrixOf;
import static dev.weft.builtin.Calls.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Calls;
import dev.weft.builtin.Samples;
import dev.weft.data.BooleanValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConstructionBuiltinsTest {
    private static final Matrix SQUARE = matrix("1 2 3; 4 5 6; 7 8 9");

    @Test
    void fills() {
        assertCells(call("matrix", 1.5, 1.9, 2.9), "1.5 1.5");
        assertCells(call("matrix", 0, 30, 20), Matrix.zeros(30, 20));
        assertCells(call("matrix", -0.0, 500, 400), Samples.of(500, 400, (r, c) -> -0.0));
        assertCells(call("matrix", 7, 0, 3), Matrix.zeros(0, 3));
        assertCells(call("matrix", " 1e2  -0.5\nNaN Infinity", 2, 2), "100 -0.5; NaN Infinity");
        assertRefused("got 3 values", "matrix", "1 2 3", 2, 2);
        assertRefused("not a number", "matrix", "Inf", 1, 1);
        assertRefused("rows=-1", "matrix", 0, -1, 1);
        assertRefused("past the limit", "matrix", 1, 100_000, 100_000);
    }

    @Test
    void reshapes() {
        DenseMatrix wide = matrix("1 2 3; 4 0 6");
        assertCells(call("matrix", wide, 3, 2), "1 2; 3 4; 0 6");
        assertCells(call("matrix", wide, 3, 2, false), "1 0; 4 3; 2 6");
        assertThat(matrixOf("matrix", wide, 6, 1).sharesStorageWith(wide)).isTrue();
        assertRefused("got 6 values", "matrix", wide, 2, 2);
    }

    @Test
    void sequences() {
        assertCells(call("seq", 2, -1), column("2 1 0 -1"));
        assertCells(call("seq", 1, 10, 4), column("1 5 9"));
        assertCells(call("seq", 0.5, 3), column("0.5 1.5 2.5"));
        assertCells(call("seq", 4, 4, -1), "4");
        assertCells(call("seq", 1, 300_000), Samples.of(300_000, 1, (r, c) -> r + 1));
        assertThat(matrixOf("seq", 0, 0.3, 0.1).rows()).isEqualTo(4);
        assertThat(matrixOf("seq", 0, 1, 0.1).rows()).isEqualTo(11);
        assertRefused("step", "seq", 1, 0, 1);
        assertRefused("step", "seq", 1, 2, 0);
        assertRefused("step", "seq", 1, Double.NaN);
        assertRefused("past the limit", "seq", 1, 1e300, 1e-300);
    }

    @Test
    void diagonals() {
        assertCells(call("diag", column("1 2")), "1 0; 0 2");
        assertCells(call("diag", SQUARE), column("1 5 9"));
        for (int side : new int[] {0, 1, 20, 200}) {
            Matrix cells = Samples.FEW_VALUES.matrix(side, 1);
            assertCells(call("diag", cells), Samples.of(side, side, (r, c) -> r == c ? cells.get(r, 0) : 0));
        }
        assertRefused("a column or a square", "diag", matrix("1 2"));
    }

    @Test
    void triangles() {
        assertCells(call("lower.tri", SQUARE), "0 0 0; 1 0 0; 1 1 0");
        assertCells(call("lower.tri", SQUARE, true, true), "1 0 0; 4 5 0; 7 8 9");
        assertCells(call("upper.tri", SQUARE, named("values", true)), "0 2 3; 0 0 6; 0 0 0");
        assertCells(call("upper.tri", matrix("1 2; 3 4; 5 6; 7 8"), true, true), "1 2; 0 4; 0 0; 0 0");
    }

    @Test
    void aHugeSparseMatrixStaysSparse() {
        Calls.Context context = new Calls.Context(1);
        int side = 100_000;
        Value huge = callIn(context, "diag", Samples.of(side, 1, (r, c) -> r % 2));
        List<Value> results = List.of(
                callIn(context, "matrix", huge, side / 2, side * 2),
                callIn(context, "matrix", huge, side / 2, side * 2, false),
                callIn(context, "lower.tri", huge, true, true),
                callIn(context, "rev", huge),
                callIn(context, "order", huge, 2, true),
                callIn(context, "cbind", huge, Matrix.zeros(side, 1)),
                callIn(context, "rbind", Matrix.zeros(1, side), huge),
                callIn(context, "removeEmpty", huge, "rows"),
                callIn(context, "removeEmpty", huge, "cols"),
                callIn(context, "replace", huge, 1, 2));
        for (Value result : results) {
            assertThat(((SparseMatrix) result).entries()).isEqualTo(side / 2);
        }
        assertCells(callIn(context, "unique", huge), "0; 1");
        assertThat(callIn(context, "contains", huge, 0)).isEqualTo(BooleanValue.TRUE);
        assertThat(((Matrix) callIn(context, "cumprod", huge)).countNonZeros()).isZero();
    }
}
