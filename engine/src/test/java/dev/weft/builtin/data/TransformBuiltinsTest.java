package dev.weft.builtin.data;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.matrix;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Calls;
import dev.weft.data.Frame;
import dev.weft.data.ListValue;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.io.TextLayout;
import dev.weft.runtime.ScriptError;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformBuiltinsTest {
    private static final Frame FRUIT = frame("kind size", "pear 10", "fig 40", "_ 25", "fig 70", "kiwi _", "fig 10");
    private static final Frame NEW = frame("kind size", "plum 5", "_ 80", "kiwi _");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {recode: [kind]}|1 10;2 40;NaN 25;2 70;3 NaN;2 10|NaN 5;NaN 80;3 NaN
            {"ids": true, /* "it's" */ 'dummycode': [1.0,],}|1 0 0 10;0 1 0 40;0 0 0 25;0 1 0 70;0 0 1 NaN;0 1 0 10|0 0 0 5;0 0 0 80;0 0 1 NaN
            {recode: [kind], bin: [{name: size, method: equi-width, numbins: 4}]}|1 1;2 2;NaN 1;2 4;3 NaN;2 1|NaN 1;NaN 4;3 NaN
            {recode: [kind], bin: [{name: size, method: equi-height, numbins: 3}]}|1 1;2 2;NaN 2;2 3;3 NaN;2 1|NaN 1;NaN 3;3 NaN
            {recode: [kind], bin: [{name: size, method: equi-width, numbins: 2}], dummycode: [size]}|1 1 0;2 1 0;NaN 1 0;2 0 1;3 0 0;2 1 0|NaN 1 0;NaN 0 1;3 0 0
            {ids: true, recode: [1], impute: [{id: 1, method: global_mode}, {id: 2, method: global_mean}]}|1 10;2 40;2 25;2 70;3 31;2 10|2 5;2 80;3 31
            {ids: true, recode: [1], impute: [{id: 1, method: constant, value: no fruit}, {id: 2, method: global_mode}]}|1 10;2 40;4 25;2 70;3 10;2 10|4 5;4 80;3 10
            {ids: true, recode: [1], omit: [2]}|1 10;2 40;NaN 25;2 70;2 10|NaN 5;NaN 80
            """)
    void encodesAndApplies(String spec, String features, String ofNewRows) {
        List<Value> encoded = encode(FRUIT, spec);
        assertCells(encoded.get(0), features);
        assertCells(call("transformapply", FRUIT, spec, encoded.get(1)), features);
        assertCells(call("transformapply", NEW, spec, encoded.get(1)), ofNewRows);
    }

    @Test
    void describesAndDecodes() {
        String spec = "{dummycode: [kind], bin: [{name: size, method: equi-width, numbins: 2}]}";
        List<Value> encoded = encode(FRUIT, spec);
        assertThat(show(encoded.get(1))).endsWith("pear·1 10.0·40.0\nfig·2 40.0·70.0\nkiwi·3 null\n");
        assertThat(show(call("transformdecode", encoded.get(0), spec, encoded.get(1))))
                .endsWith(
                        "kind size\n# STRING STRING\npear 25.0\nfig 25.0\nnull 25.0\nfig 55.0\nkiwi null\nfig 25.0\n");
    }

    @Test
    void takesMetadataInAnyOrderOfRowsAndNames() {
        Frame meta = frame("size kind", "_ a·b·2", "_ kiwi·1");
        assertCells(call("transformapply", frame("kind size", "a·b 1", "kiwi 2"), "{recode: [kind]}", meta), "2 1;1 2");
    }

    @Test
    void matchesNumbersByValue() {
        String spec = "{ids: true, recode: [1]}";
        Value meta = encode(call("as.frame", matrix("5;2.5;NaN;-0;0")), spec).get(1);
        assertThat(show(meta)).endsWith("5·1\n2.5·2\nNaN·3\n0·4\n");
        assertCells(call("transformapply", call("as.frame", 5), spec, meta), "1");
        assertCells(call("transformapply", call("as.frame", matrix("NaN;2.5;7")), spec, meta), "3;2;NaN");
    }

    @Test
    void keepsManyCategoriesSparse() {
        DenseMatrix ids =
                DenseMatrix.column(IntStream.range(0, 20_000).asDoubleStream().toArray());
        String spec = "{ids: true, dummycode: [1]}";
        Calls.Context context = new Calls.Context(2);
        List<Value> encoded =
                ((ListValue) Calls.callIn(context, "transformencode", call("as.frame", ids), spec)).entries();
        assertThat(((SparseMatrix) encoded.get(0)).entries()).isEqualTo(ids.rows());
        assertCells(
                call("as.matrix", Calls.callIn(context, "transformdecode", encoded.get(0), spec, encoded.get(1))), ids);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {}|column kind: in row 1, "pear" is not a number
            {recode: [kind|not valid JSON
            [1]|not one JSON object
            {recod: [kind]}|unknown key `recod`
            {hash: [kind], K: 3}|`hash` is not supported
            {recode: [1]}|`1`, which does not exist
            {ids: true, recode: [3]}|`3` as the number of a column
            {recode: [kind], bin: [size]}|lacks `method`
            {recode: [kind], bin: [{name: size, method: equi-width, numbins: 99999999999}]}|as numbins
            {recode: [kind, size], bin: [{name: size, method: equi-width, numbins: 2}]}|already recodes
            {recode: [kind], impute: [{name: kind, method: global_mean}]}|has no mean
            """)
    void refusesABadSpec(String spec, String message) {
        assertRefused(message, "transformencode", FRUIT, spec);
    }

    @Test
    void refusesWhatDoesNotFitTheMetadata() {
        String spec = "{ids: true, recode: [1]}";
        Value meta = encode(FRUIT, spec).get(1);
        assertRefused("has 3 codes, but row 1 holds 4.0", "transformdecode", matrix("4 1"), spec, meta);
        assertRefused("describes 2 columns", "transformdecode", matrix("1 1 1"), spec, meta);
        assertRefused("holds \"pear\"", "transformapply", NEW, spec, FRUIT);
        assertRefused("not valid JSON", "transformencode", FRUIT, "{recode:" + "[".repeat(100_000));
    }

    private static List<Value> encode(Value frame, String spec) {
        return ((ListValue) call("transformencode", frame, spec)).entries();
    }

    private static String show(Value value) {
        return TextLayout.DEFAULT.show(value);
    }

    /** Cells are separated by spaces, and {@code _} is null. */
    private static Frame frame(String header, String... rows) {
        List<String> names = List.of(header.split(" "));
        Frame frame = new Frame(rows.length, names, Collections.nCopies(names.size(), ValueType.STRING));
        for (int r = 0; r < rows.length; r++) {
            String[] cells = rows[r].split(" ", -1);
            for (int c = 0; c < cells.length; c++) {
                frame.set(r, c, cells[c].equals("_") ? null : new StringValue(cells[c]));
            }
        }
        return frame;
    }

    @Test
    void aDamagedSpecGivesAResultOrAScriptError() {
        String good =
                "{ids: true, /* a */ 'recode': [1], \"bin\": [{id: 2, method: equi-width, numbins: 2}], omit: [1]}";
        String splinters = "{}[],:'\"\\/* \n0a";
        SplittableRandom random = new SplittableRandom(1);
        Calls.Context context = new Calls.Context(1);
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            int at = random.nextInt(good.length());
            String spec = new StringBuilder(good)
                    .replace(
                            at,
                            at + random.nextInt(3),
                            String.valueOf(splinters.charAt(random.nextInt(splinters.length()))))
                    .toString();
            try {
                Calls.callIn(context, "transformencode", FRUIT, spec);
            } catch (ScriptError e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 1990);
    }
}
