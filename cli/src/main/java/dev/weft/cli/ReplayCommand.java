package dev.weft.cli;

import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.exec.Replay;
import dev.weft.exec.RunSettings;
import dev.weft.io.DataPath;
import dev.weft.lineage.Hashes;
import dev.weft.lineage.Quoting;
import dev.weft.lineage.Trace;
import dev.weft.lineage.TraceReader;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ThreadBudget;
import dev.weft.syntax.Library;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code weft replay}. */
final class ReplayCommand {
    private static final String NAME = "weft replay";

    private static final long CLEANUP_SECONDS = 2;

    private final Cancellation cancellation = new Cancellation();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Path workingDirectory;
    private final Consumer<String> out;
    private final Consumer<String> log;

    ReplayCommand(Path workingDirectory, Consumer<String> out, Consumer<String> log) {
        this.workingDirectory = workingDirectory;
        this.out = out;
        this.log = log;
    }

    static CommandSpec grammar() {
        CommandSpec spec = Grammar.command(
                "replay", "Computes the result of a trace again, and checks that it has the same bits.");
        spec.usageMessage().customSynopsis(NAME + " TRACE [OPTION...]");
        spec.addPositional(PositionalParamSpec.builder()
                .type(String.class)
                .arity("0..1")
                .hidden(true)
                .build());
        spec.addOption(Grammar.valued("--output", "FILE", "Write the result there. Without it, nothing is written."));
        spec.addOption(Grammar.library());
        spec.addOption(Grammar.valued("--threads", "N", "Default: all cores."));
        return spec;
    }

    /** Ctrl-C ends the JVM only once the scratch folder has gone. */
    void run(ActorHome actors, String... args) {
        Thread interrupt = new Thread(this::cancel, "weft-replay-interrupt");
        Runtime.getRuntime().addShutdownHook(interrupt);
        try {
            replay(actors, args);
        } catch (Cancellation.Cancelled e) {
            log.accept("error: interrupted");
        } finally {
            ended.countDown();
        }
    }

    private void cancel() {
        cancellation.cancel();
        try {
            boolean unused = ended.await(CLEANUP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void replay(ActorHome actors, String... args) {
        CommandSpec spec = grammar();
        if (!Grammar.parse(spec, out, args)) {
            return;
        }
        if (!(spec.positionalParameters().get(0).getValue() instanceof String name)) {
            throw new UsageError(
                    "no trace is given: name one, as in '" + NAME + " result.csv" + Trace.EXTENSION + "'", NAME);
        }
        List<Path> library = Library.orInstalled(Options.library(spec, workingDirectory));
        try (ThreadBudget budget = new ThreadBudget(Options.threads(spec))) {
            Trace trace = TraceReader.read(workingDirectory.resolve(name), name);
            RunSettings settings = RunSettings.builder()
                    .threadBudget(budget)
                    .backend(new ActorBackend(budget, actors))
                    .cancellation(cancellation)
                    .seed(trace.seed())
                    .build();
            try (Replay replay = Replay.run(trace, workingDirectory, library, settings)) {
                out.accept("recomputed " + Quoting.quote(trace.result().name()) + " bit for bit: "
                        + trace.result().hash());
                if (spec.findOption("--output").getValue() instanceof String output) {
                    replay.save(new DataPath(output, workingDirectory.resolve(output), Folders.ALL), budget);
                } else if (name.endsWith(Trace.EXTENSION)) {
                    compareWithNeighbour(trace.result(), name.substring(0, name.length() - Trace.EXTENSION.length()));
                }
            }
        }
    }

    private void compareWithNeighbour(Trace.Result result, String name) {
        Path file = workingDirectory.resolve(name);
        Trace.Input stored = result.isFile() && Files.isRegularFile(file)
                ? Hashes.ofFile(new DataPath(name, file, Folders.ALL))
                : null;
        if (stored != null && !stored.hash().equals(result.hash())) {
            log.accept("warning: " + name
                    + " has changed since its trace was written\nhelp: --output FILE writes what it held");
        }
    }
}
