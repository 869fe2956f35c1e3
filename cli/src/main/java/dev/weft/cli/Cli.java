package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.actors.Merger;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.actors.remote.Remotes;
import dev.weft.analysis.dependency.LoopReport;
import dev.weft.cli.module.Modules;
import dev.weft.cli.option.Candidates;
import dev.weft.cli.option.CommandArguments;
import dev.weft.cli.option.ModuleOptions;
import dev.weft.cli.option.Options;
import dev.weft.cli.option.ReportFile;
import dev.weft.cli.option.SimulateOptions;
import dev.weft.cli.option.UsageError;
import dev.weft.cli.progress.StatusLine;
import dev.weft.cli.report.RunPage;
import dev.weft.data.StringValue;
import dev.weft.exec.Script;
import dev.weft.exec.profile.Recording;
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
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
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
            return switch (args.length == 0 ? "" : args[0]) {
                case "simulate" -> unlessHelp(new SimulateOptions(workingDirectory, rest), this::simulate);
                case "replay" ->
                    unlessHelp(new CommandArguments(ReplayCommand.grammar(), workingDirectory, rest), this::replay);
                case "node" ->
                    unlessHelp(new CommandArguments(NodeCommands.nodeGrammar(), workingDirectory, rest), this::node);
                case "status" ->
                    unlessHelp(
                            new CommandArguments(NodeCommands.statusGrammar(), workingDirectory, rest),
                            arguments -> show(NodeCommands.status(arguments, this::log)));
                default -> execute(new Options(workingDirectory, args));
            };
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

    private <A extends CommandArguments> int unlessHelp(A arguments, ToIntFunction<A> command) {
        return arguments.wantsHelp() ? show(arguments.help()) : command.applyAsInt(arguments);
    }

    private int simulate(SimulateOptions options) {
        new SimulateCommand(options, out::println).run();
        return SUCCESS;
    }

    private int node(CommandArguments arguments) {
        NodeCommands.node(arguments, this::log);
        return SUCCESS;
    }

    private int execute(Options options) {
        options.checkConfig();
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
        Source source = options.script();
        LoopReport report = Script.check(source, setup(options, arguments));
        show(report.text().stripTrailing());
        return report.refused() ? FAILURE : SUCCESS;
    }

    private ScriptSetup setup(Options options, Map<String, String> arguments) {
        return ScriptSetup.of(workingDirectory, arguments).withLibrary(options.library());
    }

    private int watchScript(Options options) {
        RunSettings.Builder settings = options.settings();
        Map<String, String> arguments = options.scriptArguments();
        Source source = options.script();
        ReportFile file = options.report();
        Path checkpoint = options.folder("--checkpoint");
        Consumer<@Nullable String> report = null;
        if (file != null) {
            Recording recording = new Recording();
            int threads = options.threads();
            settings.recording(recording);
            report = failure -> file.write(RunPage.of(source, recording.finish(), threads, failure));
        }
        WatchedRun run = new WatchedRun(
                progressLine(options),
                report,
                checkpoint != null
                        ? "run the same command again: it skips the parfor iterations that are kept in " + checkpoint
                        : "with --checkpoint DIR, finished parfor iterations are kept, and the same command goes on from there",
                this::log);
        return watch(run, settings, () -> runScript(options, source, arguments, settings));
    }

    private int replay(CommandArguments arguments) {
        RunSettings.Builder settings = RunSettings.builder();
        WatchedRun run = new WatchedRun(
                progressLine(arguments), null, "a replay keeps nothing, so the next one starts afresh", this::log);
        return watch(run, settings, () -> new ReplayCommand(arguments, out::println).run(settings, actors));
    }

    private @Nullable StatusLine progressLine(CommandArguments arguments) {
        return arguments.has("--quiet") ? null : terminal;
    }

    private int watch(WatchedRun run, RunSettings.Builder settings, Runnable work) {
        running = run;
        return run.perform(settings, work) ? SUCCESS : INTERRUPTED;
    }

    private void runScript(
            Options options, Source source, Map<String, String> arguments, RunSettings.Builder settings) {
        if (options.has("-lineage") && source.text().contains("write")) {
            // The JVM takes 10 ms to set up its first hash, which another core can spend while the script is parsed.
            ThreadBudget.newThread(() -> Hashes.ofValue(new StringValue(""))).start();
        }
        Path folder = options.folder("--checkpoint");
        try (ThreadBudget budget = new ThreadBudget(options.threads());
                Remotes remotes =
                        new Remotes(module -> Modules.loaderOf(module, this::log), () -> driver(options, budget))) {
            ScriptSetup setup = setup(options, arguments);
            Script script =
                    options.has("-lineage") ? Script.compileTraced(source, setup) : Script.compile(source, setup);

            remotes.addTo(settings, Candidates.of(options))
                    .scratchFolder(options.folder("--scratch"))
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
        // Made in either case, so that the archive has its lambda too.
        ActorBackend usual = ActorBackend.forOneRun(budget, actors, System::nanoTime);
        return Boolean.getBoolean("weft.training") ? new ActorBackend(budget, actors) : usual;
    }

    private RemoteProvider.Driver driver(Options options, ThreadBudget budget) {
        return new RemoteProvider.Driver(
                ModuleOptions.all(options), budget, actors, Merger.Placement::plain, new Wire(), List.of(), this::log);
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
