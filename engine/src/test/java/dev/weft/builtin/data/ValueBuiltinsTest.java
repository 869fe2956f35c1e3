package dev.weft.builtin.data;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.callIn;
import static dev.weft.builtin.Calls.list;
import static dev.weft.builtin.Calls.matrix;
import static dev.weft.builtin.Calls.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Calls;
import dev.weft.builtin.Facts;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ValueBuiltinsTest {
    @Test
    void sizes() {
        assertThat(call("nrow", matrix("1 2 3; 4 5 6"))).isEqualTo(new IntValue(2));
        assertThat(call("ncol", Matrix.zeros(0, 3))).isEqualTo(new IntValue(3));
        assertThat(call("length", matrix("1 2 3; 4 5 6"))).isEqualTo(new IntValue(6));
        assertThat(call("length", list(1, "a"))).isEqualTo(new IntValue(2));
        assertRefused("a matrix, a frame or a list", "nrow", 3);
    }

    @Test
    void aKnownSizeIsAConstant() {
        Facts tall = new Facts(List.of("x"), List.of(Fact.matrix(7, Fact.UNKNOWN)));
        assertThat(Builtins.find("nrow").shapeRule().of(tall).constant()).isEqualTo(new IntValue(7));
        assertThat(Builtins.find("length").shapeRule().of(tall)).isEqualTo(Fact.INT);
    }

    @Test
    void scalarCasts() {
        assertThat(call("as.integer", -2.99)).isEqualTo(new IntValue(-2));
        assertThat(call("as.integer", "41.9")).isEqualTo(new IntValue(41));
        assertThat(call("as.double", true)).isEqualTo(new DoubleValue(1));
        assertThat(call("as.boolean", "yes")).isEqualTo(BooleanValue.FALSE);
        assertRefused("a scalar", "as.double", matrix("1"));
    }

    @Test
    void castsBetweenKinds() {
        assertThat(call("as.scalar", matrix("4"))).isEqualTo(new DoubleValue(4));
        assertThat(call("as.scalar", list("five"))).isEqualTo(new StringValue("five"));
        assertRefused("a 1 x 2 matrix", "as.scalar", matrix("4 5"));
        assertRefused("a list of 2", "as.scalar", list(4, 5));
        assertCells(call("as.matrix", true), "1");
        assertCells(call("as.matrix", list(matrix("1 2"))), "1 2");
        assertCells(call("as.matrix", list(1, 2.5)), "1; 2.5");
        assertRefused("entry 2 of 2", "as.matrix", list(1, matrix("1")));
    }

    @Test
    void listsAreAllNamedOrNot() {
        assertThat(list(named("b", 1), named("a", 2)).names()).containsExactly("b", "a");
        assertRefused("some without", "list", named("a", 1), 2);
        assertRefused("named list", "append", list(named("a", 1)), 2);
        assertThat(call("append", list(named("a", 1)), list(named("b", 2), named("c", 3))))
                .isEqualTo(list(named("a", 1), named("b", 2), named("c", 3)));
    }

    @Test
    void appendingLeavesEarlierVersionsAlone() {
        Value two = call("append", list(1), 2);
        Value left = call("append", two, "left");
        Value right = call("append", two, list(3, 4));
        assertThat(two).isEqualTo(list(1, 2));
        assertThat(left).isEqualTo(list(1, 2, "left"));
        assertThat(right).isEqualTo(list(1, 2, list(3, 4)));
    }

    @Test
    void aLongListKeepsEveryEntry() {
        ListValue list = list();
        for (int i = 0; i < 200_000; i++) {
            list = list.append(new IntValue(i));
        }
        assertThat(list.entries())
                .isEqualTo(LongStream.range(0, 200_000).mapToObj(IntValue::new).toList());
    }

    @Test
    void removeAndUnwrap() {
        assertThat(call("remove", list(7, 8, 9), 2)).isEqualTo(list(list(7, 9), list(8)));
        assertThat(call("remove", list(named("a", 1), named("b", 2)), "a"))
                .isEqualTo(list(list(named("b", 2)), list(named("a", 1))));
        assertRefused("no entry 4", "remove", list(7, 8, 9), 4);
        assertThat(call("as.list", list(list(1, 2)))).isEqualTo(list(1, 2));
        assertThat(call("as.list", list(1))).isEqualTo(list(1));
    }

    @Test
    void evalSpreadsOneListAndGivesAMatrix() {
        Calls.Context context = new Calls.Context(1);
        assertCells(callIn(context, "eval", "f", list(named("by", 5), named("X", 6))), "5");
        assertThat(context.called).isEqualTo("f");
        assertThat(context.argumentNames).containsExactly("by", "X");
        assertThat(call("evalList", "f", list(1), 2)).isEqualTo(list(list(1), 2));
        assertCells(call("eval", "f"), Matrix.zeros(0, 0));
        assertRefused("name first", "eval", 3);
    }
}
