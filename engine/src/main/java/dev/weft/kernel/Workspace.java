package dev.weft.kernel;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.runtime.Threshold;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.Arrays;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** What one thread computes with: spare buffers, and the budget from which a large operation gets help. */
public final class Workspace {
    /** One chunk of a large operation, with the workspace of the thread that runs it. */
    public interface ChunkBody {
        void run(int chunk, Workspace workspace);
    }

    /** What cell-wise kernels keep for a thread between operations. */
    public interface Scratch {}

    /** Enough for a vector of each iteration of a group, and some more. */
    private static final int SPARE_BUFFERS = 48;

    private static final int IDLE_SPARE_CELLS = 1 << 16;

    private final ThreadBudget budget;
    private final double[] @Nullable [] spare = new double[SPARE_BUFFERS][];
    private final @Nullable Workspace[] helpers;
    /** All workspaces of a budget together keep no more than about an eighth of the heap from the collector. */
    private final long mostSpareCells;

    private Cancellation cancellation = new Cancellation();
    /** Whether other threads may be using the helpers, so that a chunk which runs here must not share its own work. */
    private boolean sharing;

    private long spareCells;
    private int nextEvicted;
    private @Nullable Scratch scratch;
    private @Nullable Growth growth;

    public Workspace(ThreadBudget budget) {
        this.budget = budget;
        this.mostSpareCells = Runtime.getRuntime().maxMemory() / 8 / budget.size() / Double.BYTES;
        this.helpers = new Workspace[budget.size()];
    }

    public ThreadBudget budget() {
        return budget;
    }

    /** Takes a lock that is held while computing, and lends this thread's permit if it has to wait. */
    public void acquire(Lock lock) {
        budget.acquire(lock);
    }

    /**
     * From now on, long operations end with {@link Cancellation.Cancelled} soon after this is cancelled. They leave the
     * workspace fit for more work, and a matrix that they were writing unfinished.
     */
    public void watch(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** Long operations call this at least every few milliseconds. */
    public void poll() {
        cancellation.check();
    }

    public @Nullable Scratch scratch() {
        return scratch;
    }

    public <T extends Scratch> T keep(T fresh) {
        scratch = fresh;
        return fresh;
    }

    public Growth growth() {
        if (growth == null) {
            growth = new Growth();
        }
        return growth;
    }

    /** An array of exactly this length, holding anything. */
    public double[] take(int length) {
        if (Threshold.BUFFER_REUSE.isReachedBy(length)) {
            for (int i = 0; i < SPARE_BUFFERS; i++) {
                double[] buffer = spare[i];
                if (buffer != null && buffer.length == length) {
                    spare[i] = null;
                    spareCells -= length;
                    return buffer;
                }
            }
        }
        return new double[length];
    }

    /** A contiguous matrix, holding anything. */
    public DenseMatrix takeMatrix(int rows, int cols) {
        return new DenseMatrix(rows, cols, take(Matrix.denseLength(rows, cols)));
    }

    /** Lets go of the spare buffers, unless they are too small to matter, before a time in which it is not used. */
    public void shrink() {
        if (spareCells > IDLE_SPARE_CELLS) {
            Arrays.fill(spare, null);
            spareCells = 0;
        }
        for (Workspace helper : helpers) {
            if (helper != null) {
                helper.shrink();
            }
        }
    }

    /** Takes back the cells of a dense matrix to which nothing refers any more. Any other value is left to the collector. */
    public void recycle(Value value) {
        if (value instanceof DenseMatrix dense) {
            recycle(dense.array());
        }
    }

    /** Takes back an array that nothing refers to any more. */
    public void recycle(double[] buffer) {
        if (!Threshold.BUFFER_REUSE.isReachedBy(buffer.length) || buffer.length > mostSpareCells) {
            return;
        }
        int free = 0;
        while (free < SPARE_BUFFERS && spare[free] != null) {
            free++;
        }
        while (free == SPARE_BUFFERS || spareCells + buffer.length > mostSpareCells) {
            free = nextEvicted;
            nextEvicted = (nextEvicted + 1) % SPARE_BUFFERS;
            double[] evicted = spare[free];
            spareCells -= evicted == null ? 0 : evicted.length;
            spare[free] = null;
        }
        spare[free] = buffer;
        spareCells += buffer.length;
    }

    /**
     * Runs every chunk once, in any order, on as many threads as the budget has room for. To keep results the same on
     * any thread count, cut chunks by the shapes alone and combine what they yield in chunk order.
     */
    public void forEachChunk(int chunks, ChunkBody body) {
        if (sharing || chunks == 1) {
            for (int chunk = 0; chunk < chunks; chunk++) {
                poll();
                body.run(chunk, this);
            }
            return;
        }
        sharing = true;
        try {
            budget.forEachChunk(chunks, (lane, chunk) -> {
                poll();
                body.run(chunk, forLane(lane));
            });
        } finally {
            sharing = false;
        }
    }

    private Workspace forLane(int lane) {
        Workspace helper = lane == 0 ? this : helpers[lane];
        if (helper == null) {
            helper = new Workspace(budget);
            helpers[lane] = helper;
        }
        helper.cancellation = cancellation;
        return helper;
    }
}
