package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.actors.Merger;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.actors.remote.Remotes;
import dev.weft.analysis.dependency.LoopReport;
import dev.weft.cli.module.Modules;
import dev.weft.cli.option.Options;
import dev.weft.cli.option.ReportFile;
import dev.weft.cli.option.UsageError;
import dev.weft.cli.progress.StatusLine;
import dev.weft.data.StringValue;
import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.lineage.Hashes;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.MemoryGuard;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Wire;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One use of the {@code weft} command, on given streams, so that it can also run inside another program. */
public final class Cli implements AutoCloseable {
    private static final int SUCCESS = 0;
    private static final int FAILURE = 1;
    private static final int MISUSE = 2;
    private static final int INTERNAL_FAULT = 70;
    /** What a shell reports for a program that SIGINT has ended, and for SIGPIPE. */
    private static final int INTERRUPTED = 130;

    private static final int CLOSED_PIPE = 141;

    private final Path workingDirectory;
    private final ScriptOutput out;
    private final PrintStream err;
    private final ActorHome actors = new ActorHome();

    private final @Nullable StatusLine terminal;
    private volatile @Nullable WatchedRun running;

    public Cli(Path workingDirectory, OutputStream out, OutputStream err) {
        this(workingDirectory, out, err, null);
    }

    /** With a progress line on {@code err}. The streams must have no buffers. */
    public static Cli onTerminal(Path workingDirectory, OutputStream out, OutputStream err) {
        StatusLine line = new StatusLine(err);
        return new Cli(workingDirectory, line.around(out), line.around(err), line);
    }

    private Cli(Path workingDirectory, OutputStream out, OutputStream err, @Nullable StatusLine terminal) {
        this.terminal = terminal;
        this.workingDirectory = workingDirectory;
        this.out = new ScriptOutput(out);
        this.err = new PrintStream(err, true, UTF_8);
    }

    /** Returns the exit status. The calling thread needs a deep stack: see {@link ThreadBudget#newThread}. */
    public int run(String... args) {
        try (out) {
            String[] rest = Arrays.copyOfRange(args, Math.min(1, args.length), args.length);
            switch (args.length == 0 ? "" : args[0]) {
                case "simulate" -> new SimulateCommand(workingDirectory, out::println).run(rest);
                case "replay" -> {
                    return replay(rest);
                }
                case "node" -> new NodeCommands(workingDirectory, out::println, this::log).node(rest);
                case "status" -> new NodeCommands(workingDirectory, out::println, this::log).status(rest);
                default -> {
                    return execute(new Options(args));
                }
            }
            return SUCCESS;
        } catch (ScriptError e) {
            err.print(e.render());
            return e instanceof UsageError ? MISUSE : FAILURE;
        } catch (ScriptOutput.Failed e) {
            return e.isClosedPipe()
                    ? CLOSED_PIPE
                    : fail("cannot write the output: " + e.getMessage(), "check where standard output is redirected");
        } catch (OutOfMemoryError e) {
            err.print(MemoryGuard.explain(e).render());
            return FAILURE;
        } catch (RuntimeException | Error e) {
            err.println("error: a fault in Weft itself; please report it with the script and this trace");
            e.printStackTrace(err);
            return INTERNAL_FAULT;
        }
    }

    /** Stops the script that is running, if one is, and waits a few seconds at most for it to clean up. */
    public void interrupt() {
        WatchedRun run = running;
        if (run != null) {
            run.interrupt();
        }
    }

    /** Where libraries can write without garbling the progress line. */
    PrintStream errors() {
        return err;
    }

    private int execute(Options options) {
        options.checkConfig(workingDirectory);
        return switch (options.command()) {
            case HELP -> show(options.help());
            case VERSION ->
                show("weft " + Objects.toString(Cli.class.getPackage().getImplementationVersion(), "(unpackaged)"));
            case CHECK -> check(options);
            case RUN -> watchScript(options);
        };
    }

    private int check(Options options) {
        Map<String, String> arguments = options.scriptArguments();
        Source source = options.script(workingDirectory);
        LoopReport report = Script.check(
                source, ScriptSetup.of(workingDirectory, arguments).withLibrary(options.library(workingDirectory)));
        show(report.text().stripTrailing());
        return report.refused() ? FAILURE : SUCCESS;
    }

    private int watchScript(Options options) {
        RunSettings.Builder settings = options.settings();
        Map<String, String> arguments = options.scriptArguments();
        Source source = options.script(workingDirectory);
        ReportFile file = options.report(workingDirectory);
        Path checkpoint = options.checkpoint(workingDirectory);
        WatchedRun run = new WatchedRun(
                options.isQuiet() ? null : terminal,
                file == null ? null : new RunReport(file, source, options.threads()),
                checkpoint != null
                        ? "run the same command again: it skips the parfor iterations that are kept in " + checkpoint
                        : "with --checkpoint DIR, finished parfor iterations are kept, and the same command goes on from there",
                this::log);
        return watch(run, settings, () -> runScript(options, source, arguments, settings));
    }

    private int replay(String... args) {
        ReplayCommand command = new ReplayCommand(workingDirectory, out::println);
        if (!command.parse(args)) {
            return SUCCESS;
        }
        RunSettings.Builder settings = RunSettings.builder();
        WatchedRun run = new WatchedRun(
                command.isQuiet() ? null : terminal,
                null,
                "a replay keeps nothing, so the next one starts afresh",
                this::log);
        return watch(run, settings, () -> command.run(settings, actors));
    }

    private int watch(WatchedRun run, RunSettings.Builder settings, Runnable work) {
        running = run;
        return run.perform(settings, work) ? SUCCESS : INTERRUPTED;
    }

    private void runScript(
            Options options, Source source, Map<String, String> arguments, RunSettings.Builder settings) {
        if (options.tracesLineage() && source.text().contains("write")) {
            // The JVM takes 10 ms to set up its first hash, which another core can spend while the script is parsed.
            ThreadBudget.newThread(() -> Hashes.ofValue(new StringValue(""))).start();
        }
        Path folder = options.checkpoint(workingDirectory);
        try (ThreadBudget budget = new ThreadBudget(options.threads());
                Remotes remotes =
                        new Remotes(module -> Modules.loaderOf(module, this::log), () -> driver(options, budget))) {
            ScriptSetup setup =
                    ScriptSetup.of(workingDirectory, arguments).withLibrary(options.library(workingDirectory));
            Script script =
                    options.tracesLineage() ? Script.compileTraced(source, setup) : Script.compile(source, setup);

            remotes.addTo(settings, options.candidates(workingDirectory))
                    .scratchFolder(options.scratch(workingDirectory))
                    .threadBudget(budget)
                    .backend(localBackend(budget))
                    .output(out::println)
                    .log(this::log);
            try (CheckpointFolder checkpoint =
                    folder == null ? null : CheckpointFolder.open(folder, new Wire(), this::log)) {
                script.run(settings.checkpoint(checkpoint).build());
            }
        }
    }

    /** The launcher's training run is short, and yet has to load the actors' classes for the class-data archive. */
    private ActorBackend localBackend(ThreadBudget budget) {
        return Boolean.getBoolean("weft.training")
                ? new ActorBackend(budget, actors)
                : ActorBackend.forOneRun(budget, actors, System::nanoTime);
    }

    private RemoteProvider.Driver driver(Options options, ThreadBudget budget) {
        return new RemoteProvider.Driver(
                options.remoteSettings(workingDirectory),
                budget,
                actors,
                Merger.Placement::plain,
                new Wire(),
                List.of(),
                this::log);
    }

    private void log(String message) {
        out.flush();
        err.println(message);
    }

    private int show(String text) {
        out.println(text);
        return SUCCESS;
    }

    private int fail(String problem, String advice) {
        err.print(new ScriptError(problem, advice).render());
        return FAILURE;
    }

    /** Stops the actor system and waits for it, which a process that is about to exit need not do. */
    @Override
    public void close() {
        actors.close();
    }
}
