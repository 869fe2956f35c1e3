package dev.weft.cli;

import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.cli.option.Grammar;
import dev.weft.cli.option.Options;
import dev.weft.cli.option.UsageError;
import dev.weft.exec.Replay;
import dev.weft.exec.run.RunSettings;
import dev.weft.io.file.DataPath;
import dev.weft.lineage.Hashes;
import dev.weft.lineage.Quoting;
import dev.weft.lineage.Trace;
import dev.weft.lineage.TraceReader;
import dev.weft.runtime.Folders;
import dev.weft.runtime.LocalPaths;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.syntax.loading.Library;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code weft replay}. */
final class ReplayCommand {
    private static final String NAME = "weft replay";

    private final CommandSpec spec = grammar();
    private final Path workingDirectory;
    private final Consumer<String> out;

    ReplayCommand(Path workingDirectory, Consumer<String> out) {
        this.workingDirectory = workingDirectory;
        this.out = out;
    }

    private static CommandSpec grammar() {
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
        spec.addOption(Grammar.quiet());
        return spec;
    }

    /** Returns whether to go on. */
    boolean parse(String... args) {
        return Grammar.parse(spec, out, args);
    }

    boolean isQuiet() {
        return Options.isQuiet(spec);
    }

    void run(RunSettings.Builder watched, ActorHome actors) {
        if (!(spec.positionalParameters().get(0).getValue() instanceof String name)) {
            throw new UsageError(
                    "no trace is given: name one, as in '" + NAME + " result.csv" + Trace.EXTENSION + "'", NAME);
        }
        List<Path> library = Library.orInstalled(Options.library(spec, workingDirectory));
        try (ThreadBudget budget = new ThreadBudget(Options.threads(spec))) {
            Trace trace = TraceReader.read(LocalPaths.resolve(workingDirectory, name), name);
            RunSettings settings = watched.threadBudget(budget)
                    .backend(ActorBackend.forOneRun(budget, actors, System::nanoTime))
                    .seed(trace.seed())
                    .build();
            try (Replay replay = Replay.run(trace, workingDirectory, library, settings)) {
                out.accept("recomputed " + Quoting.quote(trace.result().name()) + " bit for bit: "
                        + trace.result().hash());
                if (spec.findOption("--output").getValue() instanceof String output) {
                    replay.save(
                            new DataPath(output, LocalPaths.resolve(workingDirectory, output), Folders.ALL), budget);
                } else if (name.endsWith(Trace.EXTENSION)) {
                    compareWithNeighbour(trace.result(), name.substring(0, name.length() - Trace.EXTENSION.length()));
                }
            }
        }
    }

    private void compareWithNeighbour(Trace.Result result, String name) {
        Path file = LocalPaths.resolve(workingDirectory, name);
        Trace.Input stored = result.isFile() && Files.isRegularFile(file)
                ? Hashes.ofFile(new DataPath(name, file, Folders.ALL))
                : null;
        if (stored != null && !stored.hash().equals(result.hash())) {
            throw new ScriptError(
                    name + " has changed since its trace was written, so it is not what was recomputed",
                    "--output FILE writes what it held; run its script with -lineage for a trace of what it holds now");
        }
    }
}
