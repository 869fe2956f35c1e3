package dev.weft.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.weft.cli.Main;
import dev.weft.serialization.Protocol;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A JVM without a fused multiply-add must not fall back on the JDK's, which goes through {@code BigDecimal}. */
class WithoutFmaTest {
    private static final String SCRIPT = """
            X = rand(rows=300, cols=300, min=0.5, max=2, seed=1)
            S = rand(rows=300, cols=300, sparsity=0.05, seed=2)
            near = function(matrix[double] A, matrix[double] B) return (boolean ok) { ok = max(abs(A / B - 1)) < 1e-13 }
            v = rowSums(X)
            print(near(rowSums(X %*% X), X %*% v) & near(rowSums(S %*% X), S %*% v) & near(t(S) %*% v, t(t(v) %*% S)))
            print(near(exp(log(X)), X) & near(sin(X)^2 + cos(X)^2, X / X) & near(tanh(X), sinh(X) / cosh(X)))
            print(near(X^3, X * X * X) & near(X^X, exp(X * log(X))))
            print(abs(moment(1e12 + matrix("0 0 1", rows=3, cols=1), matrix(0.1, rows=3, cols=1), 3) * 13.5 - 1) < 1e-13)
            """;

    /** What the other JVM runs. */
    public static void main(String[] args) throws InterruptedException {
        System.out.println("arithmetic " + Protocol.ofThisJvm().arithmetic());
        Main.main(new String[] {"-s", SCRIPT});
    }

    @Test
    void computesAccuratelyAsAnotherArithmetic(@TempDir Path scratch) throws IOException, InterruptedException {
        Path output = scratch.resolve("output");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-XX:-UseFMA",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WithoutFmaTest.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("it ends").isTrue();
        } finally {
            process.destroyForcibly();
        }

        List<String> lines = Files.readAllLines(output, UTF_8);
        assertThat(lines).endsWith("TRUE", "TRUE", "TRUE", "TRUE").anyMatch(line -> line.startsWith("arithmetic "));
        // This JVM may itself have no such instruction.
        boolean fusesHere = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("UseFMA")
                .getValue()
                .equals("true");
        assertThat(lines.contains("arithmetic " + Protocol.ofThisJvm().arithmetic()))
                .isNotEqualTo(fusesHere);
    }
}
