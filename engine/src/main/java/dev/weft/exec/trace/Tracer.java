package dev.weft.exec.trace;

import dev.weft.data.Value;
import dev.weft.exec.output.DirectOutput;
import dev.weft.exec.output.Output;
import dev.weft.exec.output.Staging;
import dev.weft.exec.step.Context;
import dev.weft.io.file.DataPath;
import dev.weft.lineage.Hashes;
import dev.weft.lineage.Recorder;
import dev.weft.lineage.Stage;
import dev.weft.lineage.Trace;
import dev.weft.lineage.TraceWriter;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The output of a traced run, which tells a {@link Recorder} of the files that pass through it. A {@code parfor} passes
 * them on in iteration order wherever it runs, so the record is the same in every mode.
 */
public abstract class Tracer implements Output {
    private record Hashed(long size, long modified, Trace.Input input) {}

    public final Recorder recorder;
    final DirectOutput direct;

    private final Path workingDirectory;
    private final Map<String, Hashed> hashed = new HashMap<>();
    private RandomStream stream = new RandomStream(0);

    Tracer(Recorder recorder, DirectOutput direct) {
        this.recorder = recorder;
        this.direct = direct;
        this.workingDirectory = direct.workingDirectory().toAbsolutePath().normalize();
    }

    /** The file that the script means by a path that {@link #toRead} or {@link #toWrite} gave. */
    abstract Path meant(Path file);

    /** Relative within the working directory, so that a project can move. */
    final String nameOf(Path file) {
        return (file.startsWith(workingDirectory) ? workingDirectory.relativize(file) : file).toString();
    }

    synchronized void begin(Stage stage, boolean isFused, Context context) {
        stream = context.stream;
        recorder.begin(stage, isFused, stream.drawn());
    }

    synchronized void end(Context context) {
        recorder.drawn(stream.drawn());
    }

    @Override
    public final synchronized String lineage(Value value) {
        recorder.drawn(stream.drawn());
        Trace.Result result = new Trace.Result(value.describe(), recorder.countCall(), Hashes.ofValue(value));
        reached(result, value);
        return TraceWriter.text(recorder.trace(result));
    }

    void reached(Trace.Result result, Value value) {}

    @Override
    public final synchronized void noteRead(Path file, Span site) {
        String name = nameOf(meant(file));
        Trace.Input input = recorder.readsBack(name) ? null : hash(name, file);
        if (input != null) {
            recorder.read(input, site);
        }
    }

    /** Null if it cannot be read, which the {@code read} itself reports, in its own place among the iterations. */
    private Trace.@Nullable Input hash(String name, Path file) {
        try {
            Path place = locate(file);
            long size = place.toFile().length();
            long modified = place.toFile().lastModified();
            Hashed known = hashed.get(name);
            if (known != null && known.size == size && known.modified == modified) {
                return known.input;
            }
            Trace.Input input = Hashes.ofFile(new DataPath(name, place, direct.folders()));
            if (input != null) {
                hashed.put(name, new Hashed(size, modified, input));
            }
            return input;
        } catch (ScriptError e) {
            return null;
        }
    }

    @Override
    public synchronized void noteWritten(Path file) {
        recorder.wrote(nameOf(meant(file)));
    }

    @Override
    public final void publish(Staging.StagedFile file) {
        direct.publish(file);
        noteWritten(file.target);
    }

    @Override
    public final Path stagingFolder(String name, Path target) {
        return direct.stagingFolder(name, target);
    }
}
