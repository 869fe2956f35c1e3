package dev.weft.exec.trace;

import dev.weft.data.Value;
import dev.weft.exec.output.DirectOutput;
import dev.weft.exec.step.Context;
import dev.weft.lineage.Quoting;
import dev.weft.lineage.Recorder;
import dev.weft.lineage.Stage;
import dev.weft.lineage.Trace;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.ScriptError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * The output of a replay. Every path that it hands out lies in a scratch copy of the file system, so nothing of the
 * user's can be written; a read that finds nothing there goes on to the real file only if the trace lists it.
 */
public final class ReplayTracer extends Tracer {
    /** Ends the run at the call of {@code lineage} that made the trace. */
    public static final class Reached extends RuntimeException {
        private static final long serialVersionUID = 1;

        public final transient Value value;

        Reached(Value value) {
            super(null, null, false, false);
            this.value = value;
        }
    }

    private final Trace trace;
    private final Path mirror;
    private final Set<String> listed = new HashSet<>();
    private int steps;

    public ReplayTracer(Recorder recorder, DirectOutput direct, Trace trace, Path mirror) {
        super(recorder, direct);
        this.trace = trace;
        this.mirror = mirror;
        for (Trace.Input input : trace.inputs()) {
            listed.add(input.name());
        }
    }

    @Override
    synchronized void begin(Stage stage, boolean isFused, Context context) {
        long seed = trace.seed() == null ? 0 : trace.seed();
        context.stream = RandomStream.after(seed, trace.steps().get(steps++).draws());
        super.begin(stage, isFused, context);
    }

    @Override
    void reached(Trace.Result result, Value value) {
        if (steps == trace.steps().size() && result.call() == trace.result().call()) {
            throw new Reached(value);
        }
    }

    @Override
    Path meant(Path file) {
        return mirror.getRoot().resolve(mirror.relativize(file));
    }

    @Override
    public Path toRead(String name) {
        Path file = direct.resolve(name);
        return mirror.resolve(file.getRoot().relativize(file));
    }

    @Override
    public Path toWrite(String name) {
        return toRead(name);
    }

    @Override
    public Path locate(Path file) {
        if (Files.isRegularFile(file)) {
            return file;
        }
        String name = nameOf(meant(file));
        if (listed.contains(name) || trace.groups().stream().anyMatch(group -> group.covers(name))) {
            return meant(file);
        }
        throw new ScriptError(
                "the trace's script reads " + Quoting.quote(name) + ", which the trace does not list as an input",
                "replay it in the folder where the script ran, and as Weft wrote it");
    }

    @Override
    public void print(String line) {}
}
