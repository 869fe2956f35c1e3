package dev.weft.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The sizes from which the engine takes a faster path. They stand in one table so that tests can move them: small
 * generated programs then take the paths that otherwise only large ones would. Sizes that such programs cross anyway stay
 * with their kernels.
 */
public enum Threshold {
    /** Iterations of a loop over short rows, before they run in batches. Half of what bytecode waits for. */
    ROW_BATCHES(500, Effect.SAME_BITS),
    /** Iterations in one batch. Fewer do not repay setting it up. */
    BATCH_ROWS(6, Effect.SAME_BITS),
    /** Stored cells of a matrix that iterations multiply in lockstep. A smaller one is read from a cache as quickly. */
    LOCKSTEP(1 << 16, Effect.SAME_BITS),

    /** Cells of such a matrix for each of its rows and columns. */
    LOCKSTEP_DEPTH(12, Effect.SAME_BITS),

    /** Iterations whose products are taken as one. For fewer, the spare lanes cost what the group saves. */
    LOCKSTEP_MEMBERS(4, Effect.SAME_BITS),

    /** Iterations that fill a group. With so many, reading the matrix is a small part of a product's time. */
    LOCKSTEP_WIDTH(32, Effect.SAME_BITS),

    /** Trips of a recurrence that are worth planning lanes for. */
    LANE_TRIPS(128, Effect.SAME_BITS),

    /** Cycles that the lanes of a recurrence save in one trip. Fewer do not repay starting its passes. */
    LANE_SAVING(3000, Effect.SAME_BITS),

    /** Cells of a matrix whose columns a loop reads from a transposed copy. */
    COLUMN_LAYOUT(1 << 12, Effect.SAME_BITS),
    /** Nanoseconds of work whose value a nest of loops keeps for its later passes. Looking one up takes a hundred. */
    REPEATED_WORK(2000, Effect.SAME_BITS),
    /** Cells of a vector that a loop may index to compare it with one number after another. */
    INDEXED_KEYS(1 << 10, Effect.SAME_BITS),
    /** Scans of such a vector, which together cost more than its index. */
    KEY_SCANS(48, Effect.SAME_BITS),
    /** Cells of a cell-wise result. Fewer are done before they could be copied into strips. */
    STRIPS(13, Effect.SAME_BITS),
    /** Work of a plain lane loop, in the units of {@code LoopChooser}, that repays starting the Vector API. */
    VECTOR_LOOPS(600_000_000, Effect.SAME_BITS),
    /** Passes over a strip that one generated loop would have saved: some ten times what it costs to compile. */
    GENERATED_LOOPS(4_000_000, Effect.SAME_BITS),
    /** Cells to read or write that repay waking a thread: some 50 microseconds. */
    SHARED_WORK(1 << 18, Effect.SAME_BITS),
    /** Cells of a pass that goes in stretches, between which it can be cancelled. */
    STRETCHES(1 << 15, Effect.SAME_BITS),
    /** Keys of a sort whose buckets go to several threads. */
    SHARED_SORT(1 << 16, Effect.SAME_BITS),
    /** Cells of a frame whose columns go to several threads. */
    SHARED_COLUMNS(1 << 14, Effect.SAME_BITS),
    /** Cells of a matrix that is transposed in bands. */
    BANDED_TRANSPOSE((1 << 16) + 1, Effect.SAME_BITS),
    /** Cells of a buffer that is kept for reuse. For fewer, allocating is as cheap as searching. */
    BUFFER_REUSE(128, Effect.SAME_BITS),
    /** Cells that are read ahead. Fewer may be in the third cache, where reading them twice only costs. */
    PREFETCH(1 << 21, Effect.SAME_BITS),
    /** Cells of a growing matrix or frame that gets spare room. */
    SPARE_ROOM(512, Effect.SAME_BITS),
    /** Entries of a sparse row that a write would shift, from which its cells wait to be sorted in with others. */
    PENDING_CELLS(1 << 10, Effect.SAME_BITS),
    /** Characters of a growing string that gets spare room. */
    STRING_BUFFER(1 << 10, Effect.SAME_BITS),
    /** Products with a sparse matrix, up to the one that lays its rows out again, which costs about two. */
    INTERLEAVED_ROWS(7, Effect.SAME_BITS),
    /** Multiplications of a product. For fewer, setting up a vector loop costs more than it saves. */
    VECTOR_PRODUCT(257, Effect.SAME_BITS),
    /** Rows of a product's left side. With fewer, laying out the right side costs more than it saves. */
    PACKED_PRODUCT(96, Effect.SAME_BITS),
    /** Depth of a product. With less, turning the result costs more than a better fit of tiles saves. */
    TURNED_PRODUCT(128, Effect.SAME_BITS),
    /** Bytes that a worker gathers before it pauses and reports them. */
    EARLY_REPORT(1 << 19, Effect.SAME_BITS),
    /** Nanoseconds that an entry to a {@code parfor} is expected to take, from which it is not inlined. */
    PARFOR_JOB(20_000, Effect.SAME_BITS),
    /** Estimated nanoseconds of an iteration, from which it repays passing its prints or accesses to another thread. */
    LIGHT_ITERATION(1500, Effect.SAME_BITS),
    /** Iterations of an inlined entry, after which a job takes over however short they are. */
    INLINED_ITERATIONS(Integer.MAX_VALUE, Effect.SAME_BITS),
    /** Bytes of writes from which those that were overwritten are dropped: more than short iterations gather. */
    COMPACTED_WRITES(1 << 21, Effect.SAME_BITS),
    /** Writes of one iteration, from which looking through them costs more than tiles do. */
    WRITTEN_TILES(33, Effect.SAME_BITS),
    /** Accesses of one iteration, after which repeats are left out, so that a spinning loop takes no memory. */
    DISTINCT_ACCESSES(4096, Effect.SAME_BITS),

    /** Stored cells of a matrix. A pass over so many costs about as much as planning a block for its exact shapes. */
    EXACT_PLANS(1 << 17, Effect.OTHER_ROUNDING),
    /** Cells of a value that row-wise fusion saves a pass over. */
    ROW_BLOCKS(1 << 17, Effect.OTHER_ROUNDING),
    /** Cells of {@code colSums(X * v)} as a product: below a block of rows, and above what repays a product's start. */
    WEIGHTED_SUMS(1 << 14, Effect.OTHER_ROUNDING),
    /** Cells of a matrix whose rows a vector picks. For fewer, finding them costs as much as the whole product. */
    PICKED_ROWS(1 << 17, Effect.OTHER_ROUNDING),
    /** Cells to read or write for each part of a deep product. */
    PARTIAL_PRODUCTS(1 << 18, Effect.OTHER_ROUNDING),
    /** Cells that one iteration has contributed by subscript, from which more are folded rather than listed. */
    FOLDED_CONTRIBUTIONS(4097, Effect.OTHER_ROUNDING),
    /** Side of a system. Smaller ones gain little, and without square roots those of whole numbers often come out exact. */
    CHOLESKY_SOLVER(32, Effect.OTHER_ROUNDING),
    /** Side of a system. For a smaller one EJML takes a few milliseconds, less than the products need to warm up. */
    BLOCK_ELIMINATION(200, Effect.OTHER_ROUNDING),
    /** Cells times the shorter side in {@code eigen}, twice that in {@code svd}. With less, EJML beats a cold start. */
    DIVIDE_AND_CONQUER(450 * 450 * 450, Effect.OTHER_ROUNDING),

    /** Cells of a matrix that may be sparse. */
    SPARSE_MATRIX(1 << 14, Effect.OTHER_STORAGE),
    /** Cells of a matrix of zeros that is sparse. A smaller one is usually about to be filled. */
    SPARSE_ZEROS((1 << 24) + 1, Effect.OTHER_STORAGE),
    /** Cells of a join of dense parts that may be sparse. */
    SPARSE_JOIN(1 << 22, Effect.OTHER_STORAGE),
    /** Cells of a nearly empty dense matrix, from which a loop multiplies with a sparse copy. */
    SPARSE_OPERAND(1 << 20, Effect.OTHER_STORAGE),
    /** Cells of an outer comparison that is made by sorting. */
    SORTED_COMPARISON((1 << 24) + 1, Effect.OTHER_STORAGE);

    /** What taking a path may change in a result. */
    public enum Effect {
        SAME_BITS,
        /** It adds terms in another order, so only the program and its shapes may decide on it. */
        OTHER_ROUNDING,
        /** It makes a matrix sparse, whose sums have another order and whose zeros have no sign. */
        OTHER_STORAGE
    }

    /** What tests put in the place of the usual sizes. The system property {@code weft.test.thresholds} names the class. */
    public interface Overrides {
        /** At least 1. */
        int sizeOf(Threshold threshold);

        /** Called on any thread. */
        void onReached(Threshold threshold);
    }

    private static final @Nullable Overrides OVERRIDES = overrides(System.getProperty("weft.test.thresholds"));

    private final int usualSize;
    private final Effect effect;

    Threshold(int usualSize, Effect effect) {
        this.usualSize = usualSize;
        this.effect = effect;
    }

    private static @Nullable Overrides overrides(@Nullable String className) {
        try {
            return className == null
                    ? null
                    : Class.forName(className)
                            .asSubclass(Overrides.class)
                            .getConstructor()
                            .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot make " + className, e);
        }
    }

    public int usualSize() {
        return usualSize;
    }

    public Effect effect() {
        return effect;
    }

    public int size() {
        return OVERRIDES == null ? usualSize : OVERRIDES.sizeOf(this);
    }

    public boolean isReachedBy(long size) {
        if (OVERRIDES == null) {
            return size >= usualSize;
        }
        boolean reached = size >= OVERRIDES.sizeOf(this);
        if (reached) {
            OVERRIDES.onReached(this);
        }
        return reached;
    }
}
