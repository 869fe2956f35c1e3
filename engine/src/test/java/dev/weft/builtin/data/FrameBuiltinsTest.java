package dev.weft.builtin.data;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.column;
import static dev.weft.builtin.Calls.list;
import static dev.weft.builtin.Calls.matrix;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Calls;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.io.TextLayout;
import java.util.List;
import org.junit.jupiter.api.Test;

class FrameBuiltinsTest {
    private static final Value FRUIT =
            call("frame", list("fig", "1", "", "0", "plum", "3"), 3, 2, list("STRING", "INT64"));

    @Test
    void buildsAndConverts() {
        assertFrame(FRUIT, "C1 C2", "STRING INT64", "fig 1", " 0", "plum 3");
        assertFrame(call("frame", "-", 1, 2), "C1 C2", "STRING STRING", "- -");
        assertFrame(call("as.frame", true), "C1", "BOOLEAN", "TRUE");
        assertThat(call("as.scalar", call("as.frame", matrix("0.1")))).isEqualTo(new DoubleValue(0.1));
        assertCells(call("as.matrix", call("frame", list("2.5", "TRUE"), 1, 2)), "2.5 1");
        assertCells(call("as.matrix", new Frame(1, List.of("gap"), List.of(ValueType.STRING))), "NaN");
        assertCells(call("as.matrix", call("frame", list("NA", "", "1"), 1, 3)), "NaN NaN 1");
        assertRefused("column C1: in row 1", "as.matrix", FRUIT);
        assertRefused("3 values", "frame", list(1, 2, 3), 2, 2);
        assertRefused("2 types", "frame", 1, 1, 3, list("STRING", "FP64"));
    }

    @Test
    void binds() {
        Frame named = new Frame(3, List.of("note"), List.of(ValueType.BOOLEAN));
        Value wide = call("cbind", named, FRUIT);
        assertFrame(call("colnames", wide), "C1 C2 C3", "STRING STRING STRING", "note C2 C3");
        assertFrame(call("rbind", call("as.frame", 1), call("as.frame", 2.5)), "C1", "FP64", "1.000", "2.500");
        assertFrame(call("freplicate", FRUIT, call("as.frame", "x")), "C1", "STRING", "x", "x", "x");
        assertRefused("a matrix and a frame", "cbind", FRUIT, column("1 2 3"));
    }

    @Test
    void filtersAndReplaces() {
        assertFrame(call("removeEmpty", FRUIT, "rows"), "C1 C2", "STRING INT64", "fig 1", "plum 3");
        assertFrame(call("removeEmpty", FRUIT, "rows", column("0 0 0")), "C1 C2", "STRING INT64", "null null");
        assertFrame(call("removeEmpty", FRUIT, "cols", matrix("0 1")), "C2", "INT64", "1", "0", "3");
        assertFrame(call("replace", FRUIT, "fig", "date"), "C1 C2", "STRING INT64", "date 1", " 0", "plum 3");
        assertFrame(call("replace", FRUIT, 3.0, 4), "C1 C2", "STRING INT64", "fig 1", " 0", "plum 4");
        assertFrame(call("replace", FRUIT, 3, "many"), "C1 C2", "STRING STRING", "fig 1", " 0", "plum many");
    }

    private static void assertFrame(Value frame, String names, String types, String... rows) {
        assertThat(TextLayout.DEFAULT.show(frame))
                .endsWith("\n# " + names + "\n# " + types + "\n" + String.join("\n", rows) + "\n");
    }

    @Test
    void writingToAFrameLeavesThoseThatShareItsColumns() {
        Frame first = (Frame) call("as.frame", matrix("1;NaN"));
        Frame both = (Frame) call("cbind", first, first);
        Frame copy = both.copy();
        first.set(0, 0, new IntValue(5));
        both.set(0, 1, null);
        assertFrame(first, "C1", "FP64", "5.000", "NaN");
        assertFrame(both, "C1 C2", "FP64 FP64", "1.000 null", "NaN NaN");
        assertFrame(copy, "C1 C2", "FP64 FP64", "1.000 1.000", "NaN NaN");
        assertFrame(call("as.frame", call("as.matrix", both)), "C1 C2", "FP64 FP64", "1.000 NaN", "NaN NaN");
    }

    @Test
    void aConvertedMatrixTakesTheNamesGiven() {
        Frame frame = (Frame) Calls.call("as.frame", Calls.matrix("1.5 2"), Calls.list("a", "b"));
        assertThat(frame.names()).containsExactly("a", "b");
        assertThat(frame.get(0, 0)).isEqualTo(new DoubleValue(1.5));
        Calls.assertRefused("dimensions", "as.frame", Calls.matrix("1 2"), Calls.list("a"));
    }
}
