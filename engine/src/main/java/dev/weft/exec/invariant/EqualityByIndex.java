package dev.weft.exec.invariant;

import dev.weft.data.DoubleValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Invariants;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.ordering.KeyIndex;
import dev.weft.program.Instruction;
import dev.weft.runtime.Threshold;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Runs an {@link Instruction.IndexedEquality}. A mask that the index gives has no cells, but only its {@code Marks}. */
public final class EqualityByIndex implements Evaluator {
    /** The index of one vector. The first worker to want it makes it, while any others wait. */
    private static final class Shared {
        final AtomicInteger scans = new AtomicInteger();
        volatile boolean isDecided;
        volatile @Nullable KeyIndex index;

        private final Lock deciding = new ReentrantLock();

        void decide(Evaluator vector, Invariants.OfLoop loop, SymbolTable table) {
            table.workspace.acquire(deciding);
            try {
                if (!isDecided) {
                    Matrix keys = (Matrix) vector.evaluate(table);
                    index = suitsIndex(keys)
                            ? KeyIndex.of(keys, bytes -> loop.reserve(bytes, table.context), table.workspace)
                            : null;
                    isDecided = true;
                }
            } finally {
                deciding.unlock();
            }
        }
    }

    private final LoopMemo<Shared> memo;
    private final Evaluator scan;
    private final Evaluator vector;
    private final Evaluator number;
    private final boolean counts;

    /**
     * @param number gives a number or a matrix of one cell
     * @param counts whether the scan gives the sum of the mask
     */
    public EqualityByIndex(
            Instruction.IndexedEquality instruction,
            Evaluator scan,
            Evaluator vector,
            Evaluator number,
            boolean counts) {
        this.memo = new LoopMemo<>(instruction.depth(), instruction.key(), Shared.class, Shared::new);
        this.scan = scan;
        this.vector = vector;
        this.number = number;
        this.counts = counts;
    }

    /** The mask of a sparse row may be sparse, and its scan passes over the entries alone. */
    private static boolean suitsIndex(Matrix keys) {
        return (keys.cols() == 1 || !keys.isSparse()) && Threshold.INDEXED_KEYS.isReachedBy(keys.cells());
    }

    @Override
    public Value evaluate(SymbolTable table) {
        Shared shared = memo.entry(table);
        if (!shared.isDecided && Threshold.KEY_SCANS.isReachedBy(shared.scans.get())) {
            // A scan has succeeded, so evaluating the vector cannot fail, and may be left out from now on.
            shared.decide(vector, memo.loop(table), table);
        }
        KeyIndex index = shared.index;
        if (index != null) {
            double sought = Cells.cellOf(number.evaluate(table), 0, 0);
            return counts
                    ? new DoubleValue(index.count(sought))
                    : index.find(sought).mask();
        }
        Value scanned = scan.evaluate(table);
        if (!shared.isDecided) {
            shared.scans.incrementAndGet();
        }
        return scanned;
    }
}
