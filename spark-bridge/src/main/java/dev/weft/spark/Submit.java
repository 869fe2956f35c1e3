package dev.weft.spark;

import dev.weft.cli.Cli;
import dev.weft.runtime.threads.ThreadBudget;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** The {@code weft} command as {@code spark-submit} starts it. */
public final class Submit {
    private Submit() {}

    public static void main(String[] args) {
        // A master that spark-submit was given is one that the planner may choose.
        String master = System.getProperty("spark.master");
        if (master != null) {
            System.getProperties().putIfAbsent("weft.spark.master", master);
        }
        int status;
        try (Cli cli = new Cli(
                Path.of("").toAbsolutePath(),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err))) {
            status = CompletableFuture.supplyAsync(
                            () -> cli.run(args),
                            work -> ThreadBudget.newThread(work).start())
                    .join();
        }
        // Cluster managers take any exit of a driver for a failure, so a success returns.
        if (status != 0) {
            System.exit(status);
        }
    }
}
