package dev.weft.exec.step;

import dev.weft.data.Value;
import dev.weft.exec.output.Output;
import dev.weft.exec.output.Staging;
import dev.weft.exec.run.Run;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.WorkerState;
import dev.weft.io.file.DataPath;
import dev.weft.kernel.Workspace;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.runtime.Folders;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.Cancellation;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state that follows a worker through calls: where its effects go, its random stream, and how to stop it. */
public final class Context {
    public static final int DEEPEST_CALL = 100_000;

    /** What a {@code parfor} counts for in that depth, since each level slows all those inside it. */
    public static final int CALLS_PER_PARFOR = 100;

    public final Run run;
    public final WorkerState worker;
    public final Workspace workspace;
    public final Output output;
    public final Cancellation cancellation;
    /** Usually the output's. An iteration that runs ahead of its turn holds its lines back. */
    public Consumer<String> printer;

    public RandomStream stream;
    public int callDepth;
    public boolean inParfor;

    /** Whether no loop is running, in this call or in those that led to it. */
    public boolean outsideLoops;

    /** The variables' own values for the copies that {@link SparseOperands} has made. Only the first context has any. */
    public Map<Value, Value> denseForms = Map.of();

    /** What the variables of this call and the workers of its loops may take in all. */
    public long memoryBytes;

    /** Set while an enclosing {@code parfor} is checked as it runs: lets it see that an iteration is taking long. */
    public @Nullable Runnable onPoll;

    /** Who is to hear of the next {@code for} or {@code while}. Null within any loop. */
    public @Nullable LoopWatcher serialWatcher;

    public Context(WorkerState worker, Output output, Cancellation cancellation, RandomStream stream) {
        this.run = worker.run;
        this.worker = worker;
        this.workspace = worker.workspace;
        this.output = output;
        this.printer = output::print;
        this.cancellation = cancellation;
        this.stream = stream;
        workspace.watch(cancellation);
    }

    /** For another iteration on the same worker. */
    public Context fork(RandomStream own) {
        Context fork = new Context(worker, output, cancellation, own);
        fork.callDepth = callDepth;
        fork.inParfor = inParfor;
        fork.memoryBytes = memoryBytes;
        return fork;
    }

    /** Called often by anything that may run for long. */
    public void poll() {
        if (onPoll != null) {
            onPoll.run();
        }
        cancellation.check();
        workspace.budget().takeTurns();
    }

    /** Takes no cursor for a {@code while}. Returns what {@link #endSerialLoop} needs. */
    public @Nullable LoopWatcher beginSerialLoop(Span loop, @Nullable RangeCursor cursor) {
        LoopWatcher watcher = serialWatcher;
        if (watcher != null) {
            serialWatcher = null;
            watcher.beganSerial(
                    loop, cursor == null ? 0 : cursor.iterations(), cursor == null ? () -> 0 : cursor::finished);
        }
        return watcher;
    }

    public void endSerialLoop(@Nullable LoopWatcher watcher) {
        if (watcher != null) {
            serialWatcher = watcher;
            watcher.endedSerial();
        }
    }

    /** Whether the run leaves it open if a {@code parfor} that is entered here becomes a job. */
    public boolean mayInlineLoops() {
        RunSettings settings = run.settings;
        return settings.explain == null && (inParfor || settings.leavesLoopsToThePlanner());
    }

    public long nextSeed() {
        return stream.nextSeed();
    }

    /** Has a file written, but not yet put in place. */
    public Staging.StagedFile stage(String path, Span site, Consumer<Path> writer) {
        return run.staging.stage(new DataPath(path, output.toWrite(path), folders()), output, site, writer);
    }

    public Folders folders() {
        return run.setup.folders();
    }
}
