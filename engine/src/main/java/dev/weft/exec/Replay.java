package dev.weft.exec;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Effects;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.exec.output.DirectOutput;
import dev.weft.exec.parfor.shipping.FetchedFiles;
import dev.weft.exec.run.Linked;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.exec.trace.ReplayTracer;
import dev.weft.exec.trace.Tracer;
import dev.weft.exec.trace.Tracing;
import dev.weft.io.DataWriter;
import dev.weft.io.file.DataPath;
import dev.weft.io.folder.Replacement;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.kernel.Workspace;
import dev.weft.lineage.Hashes;
import dev.weft.lineage.Mismatches;
import dev.weft.lineage.Recorder;
import dev.weft.lineage.Stage;
import dev.weft.lineage.Trace;
import dev.weft.program.Statement;
import dev.weft.runtime.Folders;
import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.syntax.Outline;
import dev.weft.syntax.loading.Bundle;
import dev.weft.syntax.loading.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes the result of a trace again, in this JVM, and holds it until it is closed. See docs/lineage.md. */
public final class Replay implements AutoCloseable {
    private final Trace trace;
    private final Path workingDirectory;
    private final Path scratch;
    private @Nullable ReplayTracer tracer;
    private @Nullable Value value;

    private Replay(Trace trace, Path workingDirectory) {
        this.trace = trace;
        this.workingDirectory = workingDirectory;
        try {
            this.scratch = Files.createTempDirectory("weft-replay-").toRealPath();
        } catch (IOException e) {
            throw new ScriptError(
                    "cannot make a scratch folder: " + Reasons.of(e),
                    "name a folder for it with WEFT_JAVA_OPTS=-Djava.io.tmpdir=DIR");
        }
    }

    /**
     * @param library is read only if the trace's {@code eval} could call any function of it
     * @throws ScriptError unless the result is the same, bit for bit
     */
    public static Replay run(Trace trace, Path workingDirectory, List<Path> library, RunSettings settings) {
        Mismatches.requireNoHost(trace);
        Mismatches.requireSameInputs(trace, workingDirectory);
        Replay replay = new Replay(trace, workingDirectory);
        try (Cancellation.Registration unused =
                settings.abandonment == null ? null : settings.abandonment.onCancel(replay::close)) {
            replay.compute(replay.compile(library), settings);
            return replay;
        } catch (RuntimeException | Error e) {
            replay.close();
            throw e;
        }
    }

    private Script compile(List<Path> places) {
        Map<String, Trace.Listing> listings = new HashMap<>();
        Map<String, Source> scripts = new HashMap<>();
        Map<String, Source> libraryFiles = new HashMap<>();
        for (Trace.Listing listing : trace.listings()) {
            if (listing.inLibrary()) {
                libraryFiles.put(listing.name(), new Source("library:" + listing.name(), listing.text()));
            } else {
                listings.put(listing.name(), listing);
                scripts.put(listing.name(), new Source(listing.name(), listing.text()));
            }
        }
        Bundle bundle = (importer, alias) -> {
            Trace.Listing listing = listings.get(importer.name());
            return listing == null ? null : scripts.get(listing.imports().get(alias));
        };
        Trace.Listing main = trace.listings().get(0);
        Folders folders = Folders.of(List.of(scratch.getRoot()), List.of(scratch));
        ScriptSetup setup =
                new ScriptSetup(workingDirectory, trace.arguments(), folders, Set.of(), Set.of(), Map.of(), List.of());
        try (Library library = trace.library() == null ? Library.of(libraryFiles) : Library.at(places)) {
            Mismatches.requireSameLibrary(trace, library);
            List<Outline> outlines = new ArrayList<>();
            Source source = new Source(main.name(), main.text());
            Linked linked = Linked.of(Script.analyse(source, setup, library, bundle, outlines));
            Effects effects = trace.evalDraws() ? linked.effects().withDrawingEval() : linked.effects();
            return new Script(new Linked(linked.loops(), linked.inlined(), effects), setup, new Following(outlines));
        }
    }

    private void compute(Script script, RunSettings settings) {
        try {
            script.run(settings);
        } catch (ReplayTracer.Reached reached) {
            value = reached.value;
        } catch (ScriptError e) {
            throw Mismatches.explain(e, trace);
        }
        Mismatches.requireSameGroups(trace, requireNonNull(tracer).recorder.groups());
        Trace.Input file = trace.result().isFile() ? Hashes.ofFile(written()) : null;
        String hash = value != null ? Hashes.ofValue(value) : file != null ? file.hash() : null;
        if (!trace.result().hash().equals(hash)) {
            throw Mismatches.otherResult(trace);
        }
    }

    private DataPath written() {
        return new DataPath(
                trace.result().name(),
                requireNonNull(tracer).toWrite(trace.result().name()),
                Folders.ALL);
    }

    /** Writes the result and its sidecar: a file as the script wrote it, and a value as csv. */
    public void save(DataPath target, ThreadBudget budget) {
        if (value == null) {
            Replacement.move(written().path(), target);
        } else {
            FileOptions options = new FileOptions().set(Option.FORMAT, new StringValue("csv"));
            DataWriter.write(value, target, options, new Workspace(budget));
        }
    }

    @Override
    public void close() {
        FetchedFiles.delete(scratch);
    }

    private final class Following implements Tracing {
        private final List<Outline> outlines;

        Following(List<Outline> outlines) {
            this.outlines = outlines;
        }

        @Override
        public List<Outline> outlines() {
            return outlines;
        }

        @Override
        public List<Stage> stages(List<Statement> body) {
            return Stage.following(trace.steps(), body, outlines.get(0));
        }

        @Override
        public boolean staysLocal() {
            return true;
        }

        @Override
        public Tracer tracer(Recorder recorder, DirectOutput direct) {
            tracer = new ReplayTracer(recorder, direct, trace, scratch.resolve("files"));
            return tracer;
        }
    }
}
