package dev.weft.exec.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.exec.output.DirectOutput;
import dev.weft.exec.output.Staging;
import dev.weft.exec.step.Context;
import dev.weft.io.file.DataPath;
import dev.weft.io.folder.Access;
import dev.weft.io.folder.Replacement;
import dev.weft.lineage.Hashes;
import dev.weft.lineage.Recorder;
import dev.weft.lineage.Stage;
import dev.weft.lineage.Trace;
import dev.weft.lineage.TraceWriter;
import dev.weft.program.Statement;
import dev.weft.syntax.Outline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tracing that leaves a trace beside each written file, once the top-level statement that wrote it has ended. */
public record LeavingTraces(@Override List<Outline> outlines, Set<String> outputs) implements Tracing {
    @Override
    public List<Stage> stages(List<Statement> body) {
        return Stage.of(body, outlines.get(0), outputs);
    }

    @Override
    public boolean staysLocal() {
        return false;
    }

    @Override
    public Tracer tracer(Recorder recorder, DirectOutput direct) {
        return new Writer(recorder, direct);
    }

    private static final class Writer extends Tracer {
        private final Set<Path> untraced = new LinkedHashSet<>();
        private final Map<Path, @Nullable Access> formerAccess = new HashMap<>();

        Writer(Recorder recorder, DirectOutput direct) {
            super(recorder, direct);
        }

        @Override
        Path meant(Path file) {
            return file;
        }

        @Override
        public synchronized void noteWritten(Path file) {
            super.noteWritten(file);
            // Should the statement fail, an old trace must not be left beside new data.
            if (untraced.add(file) && Files.isRegularFile(traceOf(file), LinkOption.NOFOLLOW_LINKS)) {
                try {
                    formerAccess.put(file, Access.of(traceOf(file)));
                } catch (IOException e) {
                    throw Staging.cannotWrite(nameOf(file) + Trace.EXTENSION, e);
                }
                boolean unused = traceOf(file).toFile().delete();
            }
        }

        @Override
        synchronized void end(Context context) {
            super.end(context);
            if (untraced.isEmpty()) {
                return;
            }
            List<Trace.Result> results = new ArrayList<>();
            for (Path file : untraced) {
                context.poll();
                Trace.Input written = Hashes.ofFile(new DataPath(nameOf(file), file, context.folders()));
                if (written != null) {
                    results.add(new Trace.Result(written.name(), 0, written.hash()));
                }
            }
            untraced.clear();
            for (Trace trace : results.isEmpty() ? List.<Trace>of() : recorder.traces(results)) {
                context.poll();
                Path file = direct.toWrite(trace.result().name());
                Replacement.writeBeside(
                        new DataPath(trace.result().name(), file, context.folders()),
                        Trace.EXTENSION,
                        TraceWriter.text(trace).getBytes(UTF_8),
                        formerAccess.remove(file));
            }
        }

        private static Path traceOf(Path file) {
            return file.resolveSibling(file.getFileName() + Trace.EXTENSION);
        }

        @Override
        public void print(String line) {
            direct.print(line);
        }

        @Override
        public Path toRead(String name) {
            return direct.toRead(name);
        }

        @Override
        public Path toWrite(String name) {
            return direct.toWrite(name);
        }

        @Override
        public Path locate(Path file) {
            return file;
        }
    }
}
