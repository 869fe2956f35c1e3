package dev.weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The weft command in a JVM of its own. */
public final class WeftProcess implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("Node (\\S+) is ready");

    private final Process process;
    private final BufferedReader output;
    private final StringBuilder seen = new StringBuilder();
    private @Nullable String address;

    public WeftProcess(String... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-Dweft.cluster.node.forget-after=4s",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(args));
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        output = process.inputReader(UTF_8);
    }

    /** A node with one thread, on a free port of loopback. */
    public static WeftProcess node(Path credential, String... more) {
        return new WeftProcess(Stream.concat(
                        Stream.of("node", "--port", "0", "--threads", "1", "--credential", credential.toString()),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    public String address() {
        if (address == null) {
            Matcher ready = READY.matcher(awaitLine("is ready"));
            assertThat(ready.find()).isTrue();
            address = ready.group(1);
        }
        return address;
    }

    public String awaitLine(String part) {
        try {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                seen.append(line).append('\n');
                if (line.contains(part)) {
                    return line;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        throw new AssertionError("the process ended without printing '" + part + "':\n" + seen);
    }

    public void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    public int awaitExit() throws InterruptedException {
        return process.waitFor();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
