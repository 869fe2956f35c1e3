package dev.weft.serialization.checkpoint;

import dev.weft.loop.Checkpoint;
import dev.weft.loop.LoopJob;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.result.Ledger;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.serialization.codec.Digest;
import dev.weft.serialization.codec.Digester;
import dev.weft.serialization.codec.JournalRecord;
import dev.weft.serialization.codec.WireException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One entry to a loop, in a {@link CheckpointFolder}. */
final class LoopLedger implements Ledger {
    private final CheckpointFolder folder;
    private final String entry;
    private final Digest digest;
    private final List<Source> sources;
    private final DriverFiles files;
    private final long iterations;
    private final long grain;

    /** By where they end. It does not change once the loop runs. */
    private final NavigableMap<Long, Report> earlier = new TreeMap<>();

    /** The starts of the stretches that the journal has, by their ends. */
    private final NavigableMap<Long, Long> recorded = new TreeMap<>();

    private final Map<String, Optional<JournalRecord.FileState>> fileStates = new ConcurrentHashMap<>();
    private final Map<Span, Span> spans = new ConcurrentHashMap<>();

    LoopLedger(CheckpointFolder folder, String entry, Digest digest, Checkpoint.Key key, LoopJob job) {
        this.folder = folder;
        this.entry = entry;
        this.digest = digest;
        this.sources = key.sources();
        this.files = key.files();
        this.iterations = job.iterations();
        this.grain = job.grain();
    }

    /** Takes in a task from an earlier run. Returns false if its key, or a file that it read, has changed. */
    boolean adopt(CheckpointFolder.Kept kept) {
        JournalRecord.Finished finished = kept.finished();
        if (!finished.key().equals(digest)
                || !finished.read().entrySet().stream().allMatch(file -> isUnchanged(file.getKey(), file.getValue()))) {
            return false;
        }
        Task task = finished.task();
        if (claim(task)) {
            List<Part> parts = new ArrayList<>();
            for (int i = 0; i < finished.outputs().size(); i++) {
                parts.add(new OnDisk(finished.outputs().get(i), kept.offsets()[i], kept.offsets()[i + 1]));
            }
            earlier.put(task.until(), new Report(task.from(), task.until(), parts, null));
        }
        return true;
    }

    /** What the journalled loops themselves did to a file is no change. They may have been killed before its sidecar. */
    private boolean isUnchanged(String path, JournalRecord.FileState then) {
        JournalRecord.FileState now = stateOf(path);
        Set<Digest> written = folder.writtenTo(path);
        return now != null
                && (written.isEmpty()
                        ? now.equals(then)
                        : now.data().equals(then.data()) || written.contains(now.data()));
    }

    private JournalRecord.@Nullable FileState stateOf(String path) {
        return fileStates
                .computeIfAbsent(path, unused -> Optional.ofNullable(JournalRecord.FileState.of(path, files)))
                .orElse(null);
    }

    /** Returns false if any of it is recorded already. */
    private synchronized boolean claim(Task task) {
        Map.Entry<Long, Long> next = recorded.higherEntry(task.from());
        if (next != null && next.getValue() < task.until()) {
            return false;
        }
        recorded.put(task.until(), Objects.requireNonNullElse(recorded.remove(task.from()), task.from()));
        return true;
    }

    long finishedIterations() {
        return earlier.values().stream()
                .mapToLong(report -> report.until() - report.from())
                .sum();
    }

    @Override
    public @Nullable Report finishedAfter(long iteration) {
        Map.Entry<Long, Report> next = earlier.higherEntry(iteration);
        return next == null ? null : next.getValue();
    }

    @Override
    public void record(Report report) {
        Task task = new Task(report.from(), report.until());
        boolean whole = task.from() % grain == 0 && (task.until() % grain == 0 || task.until() == iterations);
        if (report.failure() != null || task.size() == 0 || !whole || !claim(task)) {
            return;
        }
        Map<Integer, List<Part>> byOutput = new TreeMap<>();
        Map<String, JournalRecord.FileState> read = new TreeMap<>();
        Map<String, Digest> written = new TreeMap<>();
        for (Part part : report.parts()) {
            byOutput.computeIfAbsent(part.output(), unused -> new ArrayList<>()).add(part);
            if (part instanceof Checkpoint.UsesFiles uses) {
                uses.filesRead()
                        .forEach(path -> read.put(
                                path, Objects.requireNonNullElse(stateOf(path), JournalRecord.FileState.UNREADABLE)));
                uses.filesWritten().forEach((path, chunks) -> written.put(path, Digester.of(chunks)));
            }
        }
        JournalRecord finished =
                new JournalRecord.Finished(entry, digest, task, List.copyOf(byOutput.keySet()), read, written);
        try {
            folder.journal.append(out -> {
                folder.wire.writeFrames(finished, out, List.of());
                for (List<Part> parts : byOutput.values()) {
                    folder.wire.writeFrames(parts, out, sources);
                }
            });
        } catch (IOException e) {
            // The run is worth more than its journal.
            folder.say("cannot write the journal, so some finished work is not kept: " + e.getMessage());
        }
    }

    private final class OnDisk extends Ledger.Stored {
        private final int output;
        private final long from;
        private final long until;

        OnDisk(int output, long from, long until) {
            this.output = output;
            this.from = from;
            this.until = until;
        }

        @Override
        public int output() {
            return output;
        }

        @Override
        public List<Part> load() {
            try {
                List<?> parts = folder.wire.readFrames(
                        List.class, folder.journal.between(from, until), until - from, sources, spans);
                return parts.stream().map(Part.class::cast).toList();
            } catch (IOException | WireException e) {
                throw folder.cannotUse(e);
            }
        }
    }
}
