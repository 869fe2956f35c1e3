package dev.weft.cli;

import dev.weft.cli.startup.ClassPreloader;
import dev.weft.cli.startup.VectorModule;
import dev.weft.runtime.threads.ThreadBudget;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** The entry point of the process. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        VectorModule.define();
        ClassPreloader.start();
        // Every option is read as text, so picocli need not load the classes that it could convert to.
        System.setProperty("picocli.converters.excludes", "java.*");
        Cli cli = newCli();
        Runtime.getRuntime().addShutdownHook(new Thread(cli::interrupt, "weft-interrupt"));
        Thread command = ThreadBudget.newThread(() -> System.exit(cli.run(args)));
        command.start();
        command.join();
        // Reached only if even reporting a failure has failed.
        System.exit(1);
    }

    /** Java 17 cannot tell whether standard error is a terminal, so the launcher does. */
    private static Cli newCli() {
        Path folder = Path.of("").toAbsolutePath();
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        OutputStream err = new FileOutputStream(FileDescriptor.err);
        if (!Boolean.getBoolean("weft.terminal")) {
            return new Cli(folder, out, err);
        }
        Cli cli = Cli.onTerminal(folder, out, err);
        System.setErr(cli.errors());
        return cli;
    }
}
