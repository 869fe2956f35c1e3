package dev.weft.exec;

import dev.weft.io.file.DataPath;
import dev.weft.kernel.Workspace;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.Folders;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.Span;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state that follows a worker through calls: where its effects go, its random stream, and how to stop it. */
final class Context {
    static final int DEEPEST_CALL = 100_000;

    /** What a {@code parfor} counts for in that depth, since each level slows all those inside it. */
    static final int CALLS_PER_PARFOR = 100;

    final Run run;
    final Machine machine;
    final Workspace workspace;
    final Output output;
    final Cancellation cancellation;
    RandomStream stream;
    int callDepth;
    boolean inParfor;

    /** What the variables of this call and the workers of its loops may take in all. */
    long memoryBytes;

    /** Set while an enclosing {@code parfor} is checked as it runs: lets it see that an iteration is taking long. */
    @Nullable
    Runnable onPoll;

    /** Who is to hear of the next {@code for} or {@code while}. Null within any loop. */
    @Nullable
    LoopWatcher serialWatcher;

    Context(Machine machine, Output output, Cancellation cancellation, RandomStream stream) {
        this.run = machine.run;
        this.machine = machine;
        this.workspace = machine.workspace;
        this.output = output;
        this.cancellation = cancellation;
        this.stream = stream;
        workspace.watch(cancellation);
    }

    /** Called often by anything that may run for long. */
    void poll() {
        if (onPoll != null) {
            onPoll.run();
        }
        cancellation.check();
        workspace.budget().takeTurns();
    }

    /** Takes no cursor for a {@code while}. Returns what {@link #endSerialLoop} needs. */
    @Nullable
    LoopWatcher beginSerialLoop(Span loop, @Nullable RangeCursor cursor) {
        LoopWatcher watcher = serialWatcher;
        if (watcher != null) {
            serialWatcher = null;
            watcher.beganSerial(
                    loop, cursor == null ? 0 : cursor.iterations(), cursor == null ? () -> 0 : cursor::finished);
        }
        return watcher;
    }

    void endSerialLoop(@Nullable LoopWatcher watcher) {
        if (watcher != null) {
            serialWatcher = watcher;
            watcher.endedSerial();
        }
    }

    long nextSeed() {
        return stream.nextSeed();
    }

    /** Has a file written, but not yet put in place. */
    Staging.StagedFile stage(String path, Span site, Consumer<Path> writer) {
        return run.staging.stage(new DataPath(path, output.toWrite(path), folders()), output, site, writer);
    }

    Folders folders() {
        return run.setup.folders();
    }
}
