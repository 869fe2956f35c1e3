package dev.weft.builtin.numeric;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.column;
import static dev.weft.builtin.Calls.matrix;
import static dev.weft.builtin.Calls.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Samples;
import dev.weft.data.BooleanValue;
import dev.weft.data.IntValue;
import dev.weft.data.matrix.Matrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SelectionBuiltinsTest {
    private static final Matrix X = matrix("0 -0.0 0; 1 0 NaN; 0 0 0; -1 0 1");

    @Test
    void removesEmptyRowsAndColumns() {
        assertCells(call("removeEmpty", X, "rows"), "1 0 NaN; -1 0 1");
        assertCells(call("removeEmpty", X, "cols"), "0 0; 1 NaN; 0 0; -1 1");
        assertCells(call("removeEmpty", column("0 -0.0 NaN 4.9e-324"), "rows"), "NaN; 4.9e-324");
        assertCells(call("removeEmpty", X, "rows", column("1 0 0 -7")), "0 -0.0 0; -1 0 1");
        assertCells(call("removeEmpty", X, "cols", matrix("1 0 0")), column("0 1 0 -1"));
        assertRefused("margin", "removeEmpty", X, "row");
        assertRefused("dimensions", "removeEmpty", X, "rows", column("1 0"));
    }

    @Test
    void leavesOneLineOfZerosOrNone() {
        assertCells(call("removeEmpty", X, "rows", Matrix.zeros(4, 1)), "0 0 0");
        assertCells(call("removeEmpty", Matrix.zeros(2, 3), "cols"), "0; 0");
        assertCells(call("removeEmpty", Matrix.zeros(0, 2), "rows"), "0 0");
        assertCells(call("removeEmpty", Matrix.zeros(2, 3), "rows", named("empty.return", false)), Matrix.zeros(0, 3));
    }

    @ParameterizedTest
    @EnumSource(names = {"MOSTLY_ZERO", "SPECIAL"})
    void selectsFromALargeMatrix(Samples samples) {
        Matrix x = samples.matrix(3000, 150);
        assertCells(
                call("removeEmpty", x, "rows", Samples.of(3000, 1, (r, c) -> r % 2)),
                Samples.of(1500, 150, (r, c) -> x.get(2 * r + 1, c)));
        assertCells(
                call("removeEmpty", x, "cols", Samples.of(1, 150, (r, c) -> c % 2)),
                Samples.of(3000, 75, (r, c) -> x.get(r, 2 * c + 1)));
    }

    @Test
    void replaces() {
        Matrix cells = matrix("0 NaN; Infinity -Infinity");
        assertCells(call("replace", cells, Double.NaN, -9), "0 -9; Infinity -Infinity");
        assertCells(call("replace", cells, 0, 5), "5 NaN; Infinity -Infinity");
        assertCells(call("replace", cells, Double.POSITIVE_INFINITY, 0), "0 NaN; 0 -Infinity");
    }

    @Test
    void looksForCellsAndRows() {
        assertThat(call("contains", X, Double.NaN)).isEqualTo(BooleanValue.TRUE);
        assertThat(call("contains", X, 2)).isEqualTo(BooleanValue.FALSE);
        assertThat(call("contains", matrix("1 2"), 0)).isEqualTo(BooleanValue.FALSE);
        assertThat(call("contains", X, matrix("1 0 NaN"))).isEqualTo(BooleanValue.TRUE);
        assertThat(call("contains", X, matrix("-1 3 1"))).isEqualTo(BooleanValue.FALSE);
        assertRefused("dimensions", "contains", X, matrix("1 0"));
    }

    @Test
    void listsDistinctCells() {
        assertCells(call("unique", X), column("-1 0 1 NaN"));
        assertCells(call("unique", matrix("2 2; 1 2")), column("1 2"));
        assertCells(call("unique", Matrix.zeros(0, 2)), Matrix.zeros(0, 1));
    }

    @Test
    void distinctValuesAreCountedExactly() {
        Matrix x = matrix("1 2 2 0; 3 3 3 3; 0 NaN -0.0 NaN");
        assertThat(call("countDistinct", x)).isEqualTo(new IntValue(5));
        assertCells(call("rowCountDistinct", x), "3; 1; 2");
        assertCells(call("countDistinctApprox", x, "c", "KMV"), "3 3 3 3");
        assertRefused("direction", "countDistinct", x, "rows");
        assertCells(call("unique", x, "r"), "0 1 2; 3 0 0; 0 NaN 0");
        assertCells(call("unique", matrix("5 -1 7; 5 -4 0; 5 -1 7"), "c"), "5 -4 0; 0 -1 7");
        assertCells(call("unique", Matrix.zeros(2, 0), "r"), Matrix.zeros(2, 0));
        assertRefused("direction", "unique", x, "rows");
    }
}
