package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class PreparedScriptTest {
    private final Weft weft = Weft.builder().threads(2).build();

    @AfterEach
    void close() {
        weft.close();
    }

    @Test
    void manyThreadsRunOneScriptWithInputsOfChangingShapes() {
        PreparedScript script = weft.script("R = matrix(0, nrow(X), 1); parfor (i in 1:nrow(X)) R[i] = k * sum(X[i, ])")
                .inputs("X", "k")
                .outputs("R")
                .prepare();

        List<Job<Outputs>> jobs = IntStream.rangeClosed(1, 200)
                .mapToObj(n -> {
                    double[] cells = new double[n * 3];
                    Arrays.fill(cells, n);
                    return weft.submit(script.work()
                            .with("X", DmlMatrix.wrap(n, 3, cells))
                            .with("k", n)
                            .workers(1 + n % 3));
                })
                .toList();

        for (int n = 1; n <= jobs.size(); n++) {
            assertThat(jobs.get(n - 1).join().get("R").asMatrix().toArray())
                    .hasSize(n)
                    .containsOnly(3.0 * n * n);
        }
    }

    @Test
    void neverChangesAnInputOrAnEarlierOutput() {
        PreparedScript script = weft.script("""
                X[1, 1] = -1
                parfor (i in 1:nrow(Y)) Y[i, ] = Y[i, ] + 1
                Z = Z * 2
                L[1] = 5
                """)
                .inputs("X", "Y", "Z", "L")
                .outputs("X", "Y", "Z")
                .prepare();
        double[] cells = new double[400];
        Arrays.fill(cells, 1);
        DmlMatrix ones = DmlMatrix.wrap(20, 20, cells);
        DmlValue list = DmlValue.list(List.of(ones));
        ScriptWork work = script.work().with("X", ones).with("Y", ones).with("L", list);

        Outputs first = weft.run(work.with("Z", ones));
        weft.run(work.with("Z", first.get("Z")));

        assertThat(cells).containsOnly(1);
        assertThat(list.asList().get(0).type()).isEqualTo(DmlValue.Type.MATRIX);
        assertThat(first.get("Y").asMatrix().toArray()).containsOnly(2);
        assertThat(first.get("Z").asMatrix().toArray()).containsOnly(2);
    }

    @Test
    void anInputKeepsItsTypeWhereABranchMightReplaceIt() {
        PreparedScript script = weft.script(
                        "if (reset) n = 1\nR = matrix(0, 5, 1); parfor (i in 1:n) R[i] = i\ns = sum(R)")
                .inputs("reset", "n")
                .outputs("s")
                .prepare();

        assertThat(weft.run(script.work().with("reset", false).with("n", 4))
                        .get("s")
                        .asLong())
                .isEqualTo(10);
        assertThat(weft.run(script.work().with("reset", true).with("n", "text"))
                        .get("s")
                        .asLong())
                .isEqualTo(1);
    }

    @Test
    void passesEveryKindOfValueInAndOut() {
        DmlMatrix sparse = DmlMatrix.sparse(
                100_000, 100_000, new int[] {9, 2, 2}, new int[] {1, 99_999, 4}, new double[] {1, 2, 3});
        DmlFrame frame = DmlFrame.builder()
                .strings("city", Arrays.asList("Oslo", null))
                .longs("size", List.of(7L, 8L))
                .build();
        PreparedScript script = weft.script("""
                T = t(S)
                G = F[2, ]
                out = list(n=as.scalar(L["a"]) + 1, text=name + $suffix, no=!yes)
                """)
                .inputs("S", "F", "L", "name", "yes")
                .outputs("T", "G", "out")
                .argument("suffix", "\"); stop(\"")
                .prepare();

        Outputs outputs = weft.run(script.work()
                .with("S", sparse)
                .with("F", frame)
                .with("L", DmlValue.list(Map.of("a", DmlValue.of(41))))
                .with("name", "x")
                .with("yes", true));

        List<String> cells = new ArrayList<>();
        outputs.get("T").asMatrix().forEachNonZero((row, col, value) -> cells.add(row + "," + col + "=" + value));
        assertThat(cells).containsExactly("1,9=1.0", "4,2=3.0", "99999,2=2.0");
        assertThat(outputs.get("G").asFrame().column("city")).containsOnlyNulls();
        assertThat(outputs.get("G").asFrame().column("size").get(0).asLong()).isEqualTo(8);
        assertThat(outputs.get("out").asMap()).hasToString("{n=42, text=x\"); stop(\", no=FALSE}");
        assertThatThrownBy(() -> outputs.get("T").asDouble()).hasMessageContaining("100000 x 100000 matrix");
    }

    @Test
    void refusesValuesThatAreMalformed() {
        assertThatThrownBy(() -> DmlMatrix.ofRows(new double[2], new double[3])).hasMessageContaining("row 1 has 3");
        assertThatThrownBy(() -> DmlMatrix.sparse(2, 2, new int[2], new int[2], new double[] {1, 2}))
                .hasMessageContaining("twice");
        assertThatThrownBy(() -> DmlMatrix.sparse(2, 2, new int[] {-1}, new int[1], new double[1]))
                .hasMessageContaining("outside");
        assertThatThrownBy(() -> DmlMatrix.ofRows(new double[2], new double[2]).get(0, 2))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void takesTheCellsOfASparseMatrixInAnyOrder() {
        List<Integer> places = IntStream.range(0, 40 * 50).boxed().collect(Collectors.toList());
        Collections.shuffle(places, new Random(1));
        int[] taken = places.stream().limit(90).mapToInt(place -> place).toArray();
        double[] expected = new double[places.size()];
        Arrays.stream(taken).forEach(place -> expected[place] = place + 1);

        DmlMatrix sparse = DmlMatrix.sparse(
                40,
                50,
                Arrays.stream(taken).map(place -> place / 50).toArray(),
                Arrays.stream(taken).map(place -> place % 50).toArray(),
                Arrays.stream(taken).mapToDouble(place -> place + 1).toArray());

        assertThat(sparse.toArray()).isEqualTo(expected);
    }

    @Test
    void callsJavaFunctionsAsOftenAsWrittenAndKeepsTheirValuesApart() {
        List<DmlValue> kept = new CopyOnWriteArrayList<>();
        DmlMatrix constant = DmlMatrix.wrap(200, 1, new double[200]);
        PreparedScript script = weft.script("""
                s = 0
                parfor (i in 1:20, par=2) {
                  keep(matrix(i, 200, 1))
                  C = constant()
                  C[1] = i
                  s += sum(C) + count() - count()
                }
                """)
                .outputs("s")
                .function("keep", arguments -> DmlValue.of(kept.add(arguments.get(0))))
                .function("constant", arguments -> constant)
                .function("count", arguments -> DmlValue.of(kept.add(DmlValue.of(0)) ? 0 : 1))
                .prepare();

        assertThat(weft.run(script.work()).get("s").asLong()).isEqualTo(210);
        assertThat(constant.toArray()).containsOnly(0);
        assertThat(kept).hasSize(60);
        assertThat(kept.stream()
                        .filter(DmlMatrix.class::isInstance)
                        .mapToDouble(value -> value.asMatrix().get(7, 0))
                        .sum())
                .isEqualTo(210);
    }

    @Test
    void aFailureKeepsItsCauseItsLineAndItsIterationAndLeavesTheScriptUsable() {
        IOException down = new IOException("down");
        PreparedScript script = weft.script("parfor (i in 11:n, par=3) {\n  print(i)\n  x = lookUp(i)\n}")
                .inputs("n")
                .function("lookUp", arguments -> {
                    if (arguments.get(0).asLong() >= 13) {
                        throw down;
                    }
                    return arguments.get(0);
                })
                .prepare();
        List<String> lines = new ArrayList<>();

        ScriptException failure = catchThrowableOfType(
                ScriptException.class,
                () -> weft.run(script.work().with("n", 40).printTo(lines::add)));

        assertThat(failure).hasCauseReference(down).hasMessageContaining("x = lookUp(i)");
        assertThat(failure.line()).hasValue(3);
        assertThat(failure.iteration()).hasValue(13);
        weft.run(script.work().with("n", 12).printTo(lines::add));
        assertThat(lines).containsExactly("11", "12", "13", "11", "12");
    }

    @Test
    void namesAWrongInputOrOutput() {
        PreparedScript script =
                weft.script("if (a) total = 1").inputs("a").outputs("total").prepare();

        assertThatThrownBy(() -> weft.script("total = 1").outputs("totl").prepare())
                .isInstanceOf(ScriptException.class)
                .hasMessageContaining("total");
        assertThatThrownBy(() -> script.work().with("b", 1)).hasMessageContaining("only [a]");
        assertThatThrownBy(() -> weft.run(script.work())).hasMessageContaining("`a` has no value");
        assertThat(weft.run(script.work().with("a", false)).find("total")).isEmpty();
    }

    @Test
    void aWarmRunDrawsWhatAColdOneDoes() {
        PreparedScript script = weft.script("s = 0; parfor (i in 1:3000) s += as.scalar(rand(rows=1, cols=1))")
                .outputs("s")
                .prepare();

        assertThat(IntStream.range(0, 4)
                        .mapToObj(
                                run -> weft.run(script.work().seed(3)).get("s").asDouble())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void aHostFunctionInTheSubscriptOfAnUpdateIsCalledOnce() {
        List<Integer> calls = new ArrayList<>();
        PreparedScript script = weft.script("H = seq(1, 3); H[slot(), 1] += 10; first = as.scalar(H[1, 1])")
                .outputs("first")
                .function("slot", arguments -> DmlValue.of(calls.add(0) ? calls.size() : 0))
                .prepare();
        assertThat(weft.run(script.work()).get("first").asDouble()).isEqualTo(11);
        assertThat(calls).hasSize(1);
    }

    @Test
    void aHostFunctionHidesALibraryFunctionFromTheScriptAlone(@TempDir Path library) throws IOException {
        Files.writeString(library.resolve("base.dml"), "s_base = function() return (int n) { n = 1 }");
        Files.writeString(library.resolve("next.dml"), "s_next = function() return (int n) { n = base() + 1 }");
        try (Weft engine = Weft.builder().library(library).build()) {
            PreparedScript script = engine.script("text = base() + ' ' + next() + ' ' + exists(k)")
                    .inputs("k")
                    .outputs("text")
                    .function("base", arguments -> DmlValue.of("host"))
                    .prepare();
            assertThat(engine.run(script.work().with("k", 1)).get("text").asString())
                    .isEqualTo("host 2 TRUE");
        }
    }
}
