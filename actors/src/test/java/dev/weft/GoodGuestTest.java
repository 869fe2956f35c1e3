package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In a JVM with a small heap, which exits on its first {@link OutOfMemoryError}. */
class GoodGuestTest {
    private static final Map<String, String> RUNAWAYS = new TreeMap<>(Map.of(
            "list of numbers", "x = list()\nwhile (TRUE) { x = append(x, length(x)) }",
            "list of matrices", "x = list()\nwhile (TRUE) { x = append(x, matrix(length(x) + 1, 2, 2)) }",
            "nested list", "x = list(1)\nwhile (TRUE) { x = list(x, 1) }",
            "matrix", "x = matrix(1, 500, 500)\nwhile (TRUE) { x = rbind(x, x[1:500, ] + 1) }",
            "string", "x = \"ab\"\nwhile (TRUE) { x = x + x }",
            "recursion", "f = function(int n) return (int r) { r = f(n + 1) + 1 }\nx = f(1)",
            "recursion with data", """
                    f = function(matrix[double] A) return (double r) { B = A + 1; r = f(B); r = r + sum(B) }
                    x = f(matrix(1, 20, 20))""",
            "parfor", """
                    x = 0
                    parfor (i in 1:2) { l = list(); while (length(l) >= 0) { l = append(l, matrix(length(l) + i, 9, 9)) }; x += length(l) }"""));

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC"})
    @Timeout(240)
    void aScriptThatGrowsWithoutEndFailsAlone(String collector, @TempDir Path folder) throws Exception {
        // Not a pipe, since the timeout could not interrupt a read from that.
        Path log = folder.resolve("log");
        Process host = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        collector,
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = host.waitFor();
            String output = Files.readString(log);

            assertThat(status).as(output).isZero();
            for (String name : RUNAWAYS.keySet()) {
                assertThat(output).containsPattern("(?m)^" + name + ": .*(too little room|memory budget|deep)");
            }
            assertThat(output).contains("the other job gave 1000");
        } finally {
            host.destroyForcibly();
        }
    }

    static final class Host {
        private Host() {}

        public static void main(String[] args) {
            List<byte[]> hostsOwnData =
                    Stream.generate(() -> new byte[1 << 16]).limit(320).toList();
            try (Weft weft = Weft.builder().threads(2).build()) {
                AtomicBoolean going = new AtomicBoolean(true);
                // It allocates all the time, and so would be hit as well by a guard that blames whoever comes next.
                Job<Outputs> other = weft.submit(weft.script("""
                        x = 0
                        while (going()) { x = sum(matrix(length(list(x)), 100, 10) + rand(rows = 100, cols = 10, max = 0, min = 0)) }
                        """)
                        .function("going", none -> {
                            Thread.sleep(1);
                            return DmlValue.of(going.get());
                        })
                        .outputs("x")
                        .prepare()
                        .work());
                RUNAWAYS.forEach((name, text) -> {
                    try {
                        weft.run(weft.script(text).outputs("x").prepare().work());
                    } catch (ScriptException e) {
                        System.out.println(name + ": " + e.problem());
                    }
                });
                going.set(false);
                System.out.println("the other job gave " + other.join().get("x").asLong());
            }
            java.lang.ref.Reference.reachabilityFence(hostsOwnData);
        }
    }
}
