package dev.weft.serialization.checkpoint;

import dev.weft.loop.Checkpoint;
import dev.weft.loop.LoopJob;
import dev.weft.loop.result.Ledger;
import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.Arithmetic;
import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.Digest;
import dev.weft.serialization.codec.Framing;
import dev.weft.serialization.codec.JournalRecord;
import dev.weft.serialization.codec.WireException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint that lies in a folder. Open one for each run, and close it afterwards; while it is open, no other run can
 * have the folder. Nothing whole is ever removed from it: what does not match this run is passed over.
 */
public final class CheckpointFolder implements Checkpoint, AutoCloseable {
    /** A finished task, and where each of its outputs starts and the last ends. */
    @SuppressWarnings("ArrayRecordComponent")
    record Kept(JournalRecord.Finished finished, long[] offsets) {}

    final Wire wire;
    final JournalFile journal;

    private final Path folder;
    private final Consumer<String> log;
    private final Function<Key, Digest> hash;
    private final Map<String, List<Kept>> byEntry = new HashMap<>();
    private final Map<String, Set<Digest>> written = new HashMap<>();
    private final Map<String, Long> entries = new HashMap<>();
    private final Set<String> said = ConcurrentHashMap.newKeySet();

    private @Nullable Long seed;

    /**
     * Makes the folder if need be, and reads its journal.
     *
     * @param wire knows the classes of the loops' keys and parts
     * @param log hears what is resumed and what cannot be, on any thread
     * @throws ScriptError if the folder cannot be used, or another run is using it
     */
    public static CheckpointFolder open(Path folder, Wire wire, Consumer<String> log) {
        long arithmetic = Arithmetic.fingerprint();
        return new CheckpointFolder(
                folder,
                wire,
                log,
                key -> wire.digest(
                        List.of(
                                arithmetic,
                                key.content(),
                                key.inputs().stream().map(wire::digestOf).toList()),
                        key.sources()));
    }

    CheckpointFolder(Path folder, Wire wire, Consumer<String> log, Function<Key, Digest> hash) {
        this.folder = folder;
        this.wire = wire;
        this.log = log;
        this.hash = hash;
        try {
            this.journal = JournalFile.open(folder);
        } catch (IOException e) {
            throw cannotUse(e);
        }
        try {
            load();
        } catch (IOException e) {
            close();
            throw cannotUse(e);
        }
    }

    ScriptError cannotUse(Exception cause) {
        return new ScriptError(
                "cannot use the checkpoint " + folder + ": " + Reasons.of(cause),
                "give a folder that you may write to, or remove it to start afresh");
    }

    private void load() throws IOException {
        long length = journal.length();
        JournalFile.Reader in = journal.records();
        long sound = in.offset();
        try {
            for (; sound < length; sound = in.offset()) {
                JournalRecord record = wire.readFrames(JournalRecord.class, in, length - sound, List.of(), null);
                if (record instanceof JournalRecord.Finished finished) {
                    index(finished, in);
                } else {
                    seed = ((JournalRecord.Seed) record).seed();
                }
            }
        } catch (WireException torn) {
            say("dropped the last " + (length - sound) + " bytes of the journal, which are torn or damaged");
            journal.truncate(sound);
        }
    }

    private void index(JournalRecord.Finished finished, JournalFile.Reader in) throws IOException {
        long[] offsets = new long[finished.outputs().size() + 1];
        offsets[0] = in.offset();
        for (int i = 1; i < offsets.length; i++) {
            new Framing.In(in).skipRest();
            offsets[i] = in.offset();
        }
        byEntry.computeIfAbsent(finished.entry(), unused -> new ArrayList<>()).add(new Kept(finished, offsets));
        finished.written()
                .forEach((path, data) ->
                        written.computeIfAbsent(path, unused -> new HashSet<>()).add(data));
    }

    @Override
    public synchronized long seed(@Nullable Long given) {
        long chosen = given != null ? given : seed != null ? seed : new SplittableRandom().nextLong();
        if (seed == null || seed != chosen) {
            try {
                journal.append(out -> wire.writeFrames(new JournalRecord.Seed(chosen), out, List.of()));
            } catch (IOException e) {
                throw cannotUse(e);
            }
            seed = chosen;
        }
        return chosen;
    }

    @Override
    public synchronized Ledger enter(Key key, LoopJob job) {
        String entry = entryName(key.name(), entries.merge(key.name(), 1L, Long::sum));
        Digest digest = wire.digest(List.of(hash.apply(key), job.iterations(), job.grain()));
        LoopLedger ledger = new LoopLedger(this, entry, digest, key, job);
        List<Kept> earlier = Objects.requireNonNullElse(byEntry.remove(entry), List.of());
        boolean changed = false;
        for (Kept kept : earlier) {
            changed |= !ledger.adopt(kept);
        }
        long finished = ledger.finishedIterations();
        if (changed && finished < job.iterations()) {
            say(key.name() + " or what it reads has changed, so the work that this touches is done again");
        }
        if (finished > 0) {
            // A loop may have been entered a million times.
            if (finished < job.iterations() || said.add(key.name())) {
                say(entry + ": " + finished + " of " + job.iterations() + " iterations are done already");
            }

            job.advanced(finished);
        }
        return ledger;
    }

    private static String entryName(String loop, long number) {
        return loop + ", entry " + number;
    }

    /** Whether it has work of a loop with this name, which this run has not entered. */
    public synchronized boolean holds(String loop) {
        return byEntry.containsKey(entryName(loop, 1));
    }

    public Path folder() {
        return folder;
    }

    /** The data that journalled tasks have given to a file. */
    Set<Digest> writtenTo(String path) {
        return written.getOrDefault(path, Set.of());
    }

    void say(String message) {
        if (said.add(message)) {
            log.accept("checkpoint: " + message);
        }
    }

    @Override
    public void close() {
        try {
            journal.close();
        } catch (IOException e) {
            throw cannotUse(e);
        }
    }
}
