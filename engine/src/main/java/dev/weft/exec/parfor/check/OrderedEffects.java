package dev.weft.exec.parfor.check;

import dev.weft.exec.output.Output;
import dev.weft.exec.output.Staging;
import dev.weft.exec.shared.AccessLog;
import dev.weft.exec.shared.WorkerProgress;
import dev.weft.loop.Checkpoint;
import dev.weft.loop.result.Part;
import dev.weft.runtime.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one worker's iterations do that must be looked at in order: their accesses, prints and files. */
public final class OrderedEffects implements Output {
    /** These are the loop's first output. */
    static final int OUTPUT = 0;

    sealed interface Event {
        long iteration();
    }

    record Printed(@Override long iteration, String line) implements Event {}

    record FileRead(@Override long iteration, Path file, Span site) implements Event {}

    record FileWritten(@Override long iteration, Staging.StagedFile file) implements Event {}

    /** A written file, in a loop whose reports may leave the JVM. */
    record FileSent(@Override long iteration, FileContent content) implements Event {}

    /** What a worker in another JVM would have logged. */
    public record Notice(String message) implements Part {
        @Override
        public int output() {
            return OUTPUT;
        }

        @Override
        public long bytes() {
            return EVENT_BYTES;
        }
    }

    /** @param earlier how many events the iteration of the first one had before it, so that a repeat can be told */
    public record Page(
            AccessLog.@Nullable Entries accesses,
            List<Event> events,
            long earlier,
            @Override long bytes) implements Part, Checkpoint.UsesFiles {
        @Override
        public int output() {
            return OUTPUT;
        }

        @Override
        public List<String> filesRead() {
            return events.stream()
                    .filter(FileRead.class::isInstance)
                    .map(read -> ((FileRead) read).file.toString())
                    .toList();
        }

        @Override
        public Map<String, List<byte[]>> filesWritten() {
            Map<String, List<byte[]>> files = new HashMap<>();
            for (Event event : events) {
                if (event instanceof FileSent sent) {
                    files.put(sent.content.target(), sent.content.data());
                }
            }
            return files;
        }
    }

    private static final int EVENT_BYTES = 200;

    private final Output enclosing;
    private final WorkerProgress progress;
    private final Runnable flush;
    private final boolean travels;

    private final List<Event> events = new ArrayList<>(0);
    private long eventBytes;
    private long earlier;
    private long lastIteration = -1;
    private long inLastIteration;
    private @Nullable AccessLog log;

    /** Held until the iteration ends, since it may read them back. The workers of an inner loop look here too. */
    private final List<Staging.StagedFile> staged = new ArrayList<>(0);

    /**
     * @param flush reports the ordered effects at once
     * @param travels whether its pages may leave the JVM, and so must hold the content of files
     */
    public OrderedEffects(Output enclosing, WorkerProgress progress, Runnable flush, boolean travels) {
        this.travels = travels;
        this.enclosing = enclosing;
        this.progress = progress;
        this.flush = flush;
    }

    public AccessLog log() {
        log = log != null ? log : new AccessLog(progress);
        return log;
    }

    @Override
    public void print(String line) {
        add(new Printed(progress.iteration, line), EVENT_BYTES + 2L * line.length());
        flush.run();
    }

    @Override
    public Path toRead(String name) {
        return enclosing.toRead(name);
    }

    @Override
    public Path toWrite(String name) {
        return enclosing.toWrite(name);
    }

    @Override
    public Path stagingFolder(String name, Path target) throws IOException {
        return enclosing.stagingFolder(name, target);
    }

    @Override
    public void noteRead(Path file, Span site) {
        if (ownCopy(file) == null) {
            add(new FileRead(progress.iteration, file, site), EVENT_BYTES);
        }
    }

    @Override
    public Path locate(Path file) {
        Path own = ownCopy(file);
        return own != null ? own : enclosing.locate(file);
    }

    private synchronized @Nullable Path ownCopy(Path file) {
        for (int i = staged.size() - 1; i >= 0; i--) {
            if (staged.get(i).target.equals(file)) {
                return staged.get(i).path();
            }
        }
        return null;
    }

    @Override
    public synchronized void publish(Staging.StagedFile file) {
        staged.add(file);
    }

    /** Lets go of the iteration's files. Returns whether there were any. */
    public synchronized boolean endIteration() {
        if (staged.isEmpty()) {
            return false;
        }
        List<Staging.StagedFile> files = List.copyOf(staged);
        staged.clear();
        for (Staging.StagedFile file : files) {
            if (travels) {
                FileContent content = FileContent.of(file);
                add(new FileSent(progress.iteration, content), EVENT_BYTES + content.bytes());
            } else {
                add(new FileWritten(progress.iteration, file), EVENT_BYTES);
            }
        }
        return true;
    }

    private void add(Event event, long bytes) {
        inLastIteration = event.iteration() == lastIteration ? inLastIteration + 1 : 0;
        lastIteration = event.iteration();
        earlier = events.isEmpty() ? inLastIteration : earlier;
        events.add(event);
        eventBytes += bytes;
        progress.bytes += bytes;
    }

    /** As {@link #drain}, but keeps the prints and files back. */
    public void drainAccesses(List<Part> parts) {
        AccessLog.Entries accesses = log == null ? null : log.drain();
        if (accesses != null) {
            parts.add(new Page(accesses, List.of(), 0, (long) accesses.size() * AccessLog.ACCESS_BYTES));
        }
    }

    /** Adds all that is new, if anything is. */
    public void drain(List<Part> parts) {
        AccessLog.Entries accesses = log == null ? null : log.drain();
        if (accesses != null || !events.isEmpty()) {
            long bytes = eventBytes + (accesses == null ? 0 : (long) accesses.size() * AccessLog.ACCESS_BYTES);
            parts.add(new Page(accesses, List.copyOf(events), earlier, bytes));
            events.clear();
            eventBytes = 0;
        }
    }
}
