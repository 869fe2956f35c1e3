package dev.weft.exec.shared;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.loop.result.Patch;
import dev.weft.runtime.Span;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The regions that one worker's iterations touched, in order. All variables share it, so that the conflict that is
 * reported is the first: what follows a stale read may never happen in a {@code for}.
 */
public final class AccessLog {
    /** A finished stretch of a log. Each access is three words: iteration and kind, corner, extent. */
    public record Entries(int size, int[] outputs, long[] words, Span[] sites) {
        public Plain plain() {
            IdentityHashMap<Span, Integer> numbers = new IdentityHashMap<>();
            List<Span> distinct = new ArrayList<>();
            int[] siteNumbers = new int[size];
            for (int access = 0; access < size; access++) {
                if (numbers.putIfAbsent(sites[access], distinct.size()) == null) {
                    distinct.add(sites[access]);
                }
                siteNumbers[access] = requireNonNull(numbers.get(sites[access]));
            }
            return new Plain(Arrays.copyOf(outputs, size), Arrays.copyOf(words, 3 * size), siteNumbers, distinct);
        }

        public long iteration(int access) {
            return words[3 * access] >> 1;
        }

        public boolean writes(int access) {
            return (words[3 * access] & 1) != 0;
        }

        /** The number of the one cell that it touches, in row order, or -1 if it is not one cell. */
        public long cell(int access, int cols) {
            long corner = words[3 * access + 1];
            return words[3 * access + 2] == Patch.place(1, 1)
                    ? (long) Patch.row(corner) * cols + Patch.col(corner)
                    : -1;
        }

        public Region region(int access) {
            long corner = words[3 * access + 1];
            long extent = words[3 * access + 2];
            return new Region(Patch.row(corner), Patch.col(corner), Patch.row(extent), Patch.col(extent));
        }
    }

    /** Entries as they travel. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Plain(int[] outputs, long[] words, int[] siteNumbers, List<Span> sites) {
        public Entries entries() {
            return new Entries(
                    outputs.length,
                    outputs,
                    words,
                    Arrays.stream(siteNumbers).mapToObj(sites::get).toArray(Span[]::new));
        }
    }

    public static final int ACCESS_BYTES = 32;

    private record Seen(int output, Region region, boolean writes) {}

    private final WorkerProgress progress;
    private int[] outputs = new int[0];
    private long[] words = new long[0];
    private Span[] sites = new Span[0];
    private int size;
    private int lastSize = 1;
    private long iteration = -1;
    private int inIteration;
    private @Nullable Set<Seen> seen;

    public AccessLog(WorkerProgress progress) {
        this.progress = progress;
    }

    /** @param output the variable, as its position among the outputs of the loop */
    void add(int output, Region region, boolean writes, Span site) {
        if (iteration != progress.iteration) {
            iteration = progress.iteration;
            inIteration = 0;
            seen = null;
        }
        if (!Threshold.DISTINCT_ACCESSES.isReachedBy(inIteration)) {
            inIteration++;
        } else if (isRepeat(new Seen(output, region, writes))) {
            return;
        }
        if (size == sites.length) {
            sites = Arrays.copyOf(sites, Math.max(lastSize, 4 * size));
            words = Arrays.copyOf(words, 3 * sites.length);
            outputs = Arrays.copyOf(outputs, sites.length);
        }
        outputs[size] = output;
        words[3 * size] = iteration << 1 | (writes ? 1 : 0);
        words[3 * size + 1] = Patch.place(region.row(), region.col());
        words[3 * size + 2] = Patch.place(region.rows(), region.cols());
        sites[size++] = site;
        progress.bytes += ACCESS_BYTES;
    }

    private boolean isRepeat(Seen access) {
        seen = seen != null ? seen : new HashSet<>();
        return !seen.add(access);
    }

    /** The accesses since the last call, or null if there were none. */
    public @Nullable Entries drain() {
        if (size == 0) {
            return null;
        }
        Entries entries = new Entries(size, outputs, words, sites);
        outputs = new int[0];
        words = new long[0];
        sites = new Span[0];
        lastSize = size;
        size = 0;
        return entries;
    }
}
