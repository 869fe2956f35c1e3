package dev.weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.Cli;
import dev.weft.runtime.threads.ThreadBudget;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What a use of the command left behind. */
public record Outcome(int status, String out, String err) {
    /** Maven runs tests in the module's folder. */
    public static final Path PROJECT = Path.of("").toAbsolutePath().getParent();

    public static Outcome success(String out) {
        return new Outcome(0, out, "");
    }

    /** Runs the command in this JVM. */
    public static Outcome of(Path folder, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = run(folder, out, err, args);
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    public static int run(Path folder, OutputStream out, OutputStream err, String... args) {
        try (Cli cli = new Cli(folder, out, err)) {
            return CompletableFuture.supplyAsync(
                            () -> cli.run(args),
                            work -> ThreadBudget.newThread(work).start())
                    .orTimeout(2, TimeUnit.MINUTES)
                    .join();
        }
    }
}
