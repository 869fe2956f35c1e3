package dev.weft.exec;

import static java.util.Objects.requireNonNull;

import dev.weft.builtin.CallContext;
import dev.weft.data.ListValue;
import dev.weft.data.Matrix;
import dev.weft.data.Value;
import dev.weft.io.file.DataPath;
import dev.weft.io.option.FileOptions;
import dev.weft.kernel.Workspace;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.Folders;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state that follows a worker through calls: where its effects go, its random stream, and how to stop it. */
final class Context implements CallContext {
    static final int DEEPEST_CALL = 100_000;

    /** What a {@code parfor} counts for in that depth, since each level slows all those inside it. */
    static final int CALLS_PER_PARFOR = 100;

    final Machine machine;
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

    /** The built-in call with an effect that is running. */
    @Nullable
    Span effectSite;

    /** Set while a built-in runs whose value goes straight to a variable. */
    @Nullable
    Deferral deferral;

    /** Who is to hear of the next {@code for} or {@code while}. Null within any loop. */
    @Nullable
    LoopWatcher serialWatcher;

    Context(Machine machine, Output output, Cancellation cancellation, RandomStream stream) {
        this.machine = machine;
        this.output = output;
        this.cancellation = cancellation;
        this.stream = stream;
        machine.workspace.watch(cancellation);
    }

    /** Called often by anything that may run for long. */
    void poll() {
        if (onPoll != null) {
            onPoll.run();
        }
        cancellation.check();
        machine.workspace.budget().takeTurns();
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

    @Override
    public Workspace workspace() {
        return machine.workspace;
    }

    @Override
    public void print(String line) {
        output.print(line);
    }

    void warn(String message) {
        machine.run.logOnce(message);
    }

    @Override
    public long nextSeed() {
        return stream.nextSeed();
    }

    @Override
    public Path pathToRead(String path) {
        Path file = output.toRead(path);
        output.noteRead(file, requireNonNull(effectSite));
        return output.locate(file);
    }

    @Override
    public Value read(DataPath source, FileOptions options) {
        return deferral == null ? CallContext.super.read(source, options) : deferral.read(source, options);
    }

    @Override
    public @Nullable Matrix unallocatedZeros(int rows, int cols) {
        return deferral == null ? null : deferral.zeros(rows, cols);
    }

    @Override
    public void writeFile(String path, Consumer<Path> writer) {
        if (inParfor) {
            output.publish(stage(path, requireNonNull(effectSite), writer));
        } else {
            Path file = output.toWrite(path);
            writer.accept(file);
            output.noteWritten(file);
        }
    }

    /** Has a file written, but not yet put in place. */
    Staging.StagedFile stage(String path, Span site, Consumer<Path> writer) {
        return machine.run.staging.stage(new DataPath(path, output.toWrite(path), folders()), output, site, writer);
    }

    @Override
    public ListValue callFunction(String name, ListValue arguments, Span caller) {
        UserFunction function = EvalTargets.find(name, arguments, caller.source(), machine.run);
        Callee callee = machine.callee(function);
        return new ListValue(
                Arrays.asList(callee.call(callee.arrange(arguments), this, caller)),
                UserFunction.names(function.results()));
    }

    @Override
    public Value callHost(String name, List<Value> arguments) {
        HostFunction function = requireNonNull(machine.run.setup.functions().get(name));
        try (Cancellation.Registration unused = cancellation.interruptThisThread()) {
            return function.call(arguments);
        }
    }

    @Override
    public Folders folders() {
        return machine.run.setup.folders();
    }

    @Override
    public String lineage(Value value) {
        if (inParfor) {
            throw new ScriptError(
                    "lineage cannot be called within a parfor",
                    "call it after the loop, or write the value to a file, which gets a trace");
        }
        return output instanceof Tracer tracer ? tracer.lineage(value) : CallContext.super.lineage(value);
    }
}
