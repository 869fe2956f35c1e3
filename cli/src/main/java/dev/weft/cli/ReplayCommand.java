package dev.weft.cli;

import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.cli.option.CommandArguments;
import dev.weft.cli.option.Grammar;
import dev.weft.exec.Replay;
import dev.weft.exec.run.RunSettings;
import dev.weft.io.file.DataPath;
import dev.weft.lineage.Hashes;
import dev.weft.lineage.Quoting;
import dev.weft.lineage.Trace;
import dev.weft.lineage.TraceReader;
import dev.weft.runtime.Folders;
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
record ReplayCommand(CommandArguments arguments, Consumer<String> out) {
    static CommandSpec grammar() {
        CommandSpec spec = Grammar.command(
                "replay",
                "Computes the result of a trace again, and checks that it has the same bits.",
                Grammar.valued("--output", "FILE", "Write the result there. Without it, nothing is written."),
                Grammar.library(),
                Grammar.valued("--threads", "N", "Default: all cores."),
                Grammar.quiet());
        spec.usageMessage().customSynopsis("weft replay TRACE [OPTION...]");
        return spec.addPositional(PositionalParamSpec.builder()
                .type(String[].class)
                .index("0")
                .arity("0..1")
                .hidden(true)
                .build());
    }

    void run(RunSettings.Builder watched, ActorHome actors) {
        if (arguments.words.isEmpty()) {
            throw arguments.misuse(
                    "no trace is given: name one, as in 'weft replay result.csv" + Trace.EXTENSION + "'");
        }
        String name = arguments.words.get(0);
        String output = arguments.text("--output");
        List<Path> library = Library.orInstalled(arguments.library());
        try (ThreadBudget budget = new ThreadBudget(arguments.threads())) {
            Trace trace = TraceReader.read(arguments.path(name), name);
            RunSettings settings = watched.threadBudget(budget)
                    .backend(ActorBackend.forOneRun(budget, actors, System::nanoTime))
                    .seed(trace.seed())
                    .build();
            try (Replay replay = Replay.run(trace, arguments.workingDirectory, library, settings)) {
                out.accept("recomputed " + Quoting.quote(trace.result().name()) + " bit for bit: "
                        + trace.result().hash());
                if (output != null) {
                    replay.save(new DataPath(output, arguments.path(output), Folders.ALL), budget);
                } else if (name.endsWith(Trace.EXTENSION)) {
                    compareWithNeighbour(trace.result(), name.substring(0, name.length() - Trace.EXTENSION.length()));
                }
            }
        }
    }

    private void compareWithNeighbour(Trace.Result result, String name) {
        Path file = arguments.path(name);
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
