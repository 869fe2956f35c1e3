package dev.weft.cli;

import dev.weft.runtime.ThreadBudget;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;

/** The entry point of the process. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        VectorModule vectors = new VectorModule();
        Cli cli = new Cli(
                Path.of("").toAbsolutePath(),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                vectors::await);
        Thread command = ThreadBudget.newThread(() -> System.exit(cli.run(args)));
        command.start();
        vectors.load();
        command.join();
        // Reached only if even reporting a failure has failed.
        System.exit(1);
    }
}
