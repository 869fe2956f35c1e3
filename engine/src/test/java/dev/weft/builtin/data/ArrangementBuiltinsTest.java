package dev.weft.builtin.data;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.column;
import static dev.weft.builtin.Calls.list;
import static dev.weft.builtin.Calls.matrix;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Calls;
import dev.weft.builtin.Samples;
import dev.weft.data.Region;
import dev.weft.data.StringValue;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.ordering.Ordering;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArrangementBuiltinsTest {
    @Test
    void binds() {
        assertCells(call("cbind", column("1 2"), Matrix.zeros(2, 0), matrix("3 4; 5 6")), "1 3 4; 2 5 6");
        assertCells(call("rbind", Matrix.zeros(0, 2), matrix("1 2"), matrix("3 4; 5 6")), "1 2; 3 4; 5 6");
        assertCells(call("rbind", list(matrix("1 2"), matrix("3 4"))), "1 2; 3 4");
        assertCells(call("append", matrix("1"), matrix("2")), "1 2");
        assertThat(call("append", "a", "b")).isEqualTo(new StringValue("a\nb"));
        assertRefused("dimensions", "rbind", Matrix.zeros(0, 3), matrix("1 2"));
        assertRefused("got an int", "cbind", matrix("1"), 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"MOSTLY_ZERO", "SPECIAL"})
    void bindsLargeParts(Samples samples) {
        Matrix whole = samples.matrix(5000, 60);
        Matrix top = whole.slice(new Region(0, 0, 4900, 60)).toSparse();
        assertCells(call("rbind", top, whole.slice(new Region(4900, 0, 100, 60))), whole);
        Matrix left = whole.slice(new Region(0, 0, 5000, 3));
        assertCells(call("cbind", left, whole.slice(new Region(0, 3, 5000, 57)).toSparse()), whole);
    }

    @Test
    void reverses() {
        assertCells(call("rev", matrix("1 2; 3 4; 5 0")), "5 0; 3 4; 1 2");
        assertCells(call("rev", Matrix.zeros(0, 2)), Matrix.zeros(0, 2));
    }

    @Test
    void ordersStablyInBothDirections() {
        Matrix x = matrix("3 1; 1 2; 3 0; 2 4; 1 1");
        assertCells(call("order", x), "1 2; 1 1; 2 4; 3 1; 3 0");
        assertCells(call("order", x, 1, true, true), column("1 3 4 2 5"));
        assertCells(call("order", x, matrix("1 2")), "1 1; 1 2; 2 4; 3 0; 3 1");
        assertCells(call("order", column("2 NaN -1 Infinity 0 -0.0")), column("-1 0 -0.0 2 Infinity NaN"));
        assertRefused("column 3", "order", x, 3);
    }

    @ParameterizedTest
    @EnumSource
    void ordersAsAComparisonSortDoes(Samples samples) {
        Workspace workspace = new Calls.Context(2).workspace();
        for (int rows : new int[] {0, 1, 12, 13, 700, 70_000}) {
            Matrix x = samples.matrix(rows, 2);
            Comparator<Integer> ascending = Comparator.comparingDouble(row -> x.get(row, 1) + 0.0);
            for (boolean decreasing : new boolean[] {false, true}) {
                List<Integer> sorted = IntStream.range(0, rows)
                        .boxed()
                        .sorted(decreasing ? ascending.reversed() : ascending)
                        .toList();
                assertCells(call("order", x, 2, decreasing, true), Samples.of(rows, 1, (r, c) -> sorted.get(r) + 1));
                for (int k : new int[] {0, 1, 10, 300, rows}) {
                    assertCells(
                            Ordering.firstRows(x, 1, decreasing, false, k, workspace),
                            Samples.of(Math.min(k, rows), 2, (r, c) -> x.get(sorted.get(r), c)));
                }
            }
        }
    }

    @Test
    void rollMovesRowsDownAndAround() {
        assertCells(call("roll", matrix("1 2; 0 4; 5 0"), 7), "5 0; 1 2; 0 4");
        assertCells(call("roll", matrix("1 2; 0 4; 5 0"), -1), "0 4; 5 0; 1 2");
        assertCells(call("roll", matrix("1 2"), 5), "1 2");
        assertCells(call("roll", Matrix.zeros(0, 2), 1), Matrix.zeros(0, 2));
    }
}
