package dev.weft.exec.parfor.merge;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.step.SymbolTable;
import dev.weft.scratch.TileWriter;
import org.jspecify.annotations.Nullable;

/** Takes over the writes to a result that need not be in memory, from the first that could make it too large for that. */
public final class ResultSpill {
    /** A sparse matrix keeps spare room, and copies itself to grow. */
    private static final int SHARE_WHILE_SPARSE = 8;

    private final CallerVariable original;
    private final long mostBytes;
    private final boolean forced;
    private @Nullable Matrix start;
    private @Nullable TileWriter writer;

    /** @param forced whether the script asks for scratch files */
    public ResultSpill(CallerVariable original, boolean forced) {
        this.original = original;
        this.mostBytes = original.table.mostHeldBytes();
        this.forced = forced;
    }

    /** Returns false if the write is to be made in memory. */
    boolean takes(Region region, Value value) {
        if (writer == null) {
            Matrix now = (Matrix) requireNonNull(original.table.held(original.slot));
            if (!forced && staysSmall(now, value)) {
                return false;
            }
            start = now;
            writer = TileWriter.over(now, region, original.run.scratch());
        }
        writer.put(region, value);
        return true;
    }

    private boolean staysSmall(Matrix now, Value value) {
        long entries = now.sparseEntries() + (value instanceof Matrix cells ? cells.countStored() : 1);
        return now instanceof SparseMatrix
                && Matrix.prefersSparse(now.rows(), now.cols(), entries)
                && new Shape(now.rows(), now.cols(), entries).bytes() * SHARE_WHILE_SPARSE <= mostBytes;
    }

    /** Gives the variable its new value, which comes into memory if it has turned out small. Returns false if all writes were made in memory. */
    boolean finish() {
        if (writer == null) {
            return false;
        }
        SymbolTable table = original.table;
        Matrix result = writer.finish(requireNonNull(start), table.workspace);
        // The new value rests on the old one, whose buffer must not be reused.
        table.take(original.slot);
        table.borrow(original.slot, result);
        if (2 * Shape.of(result).bytes() <= mostBytes) {
            table.load(original.slot);
        }
        return true;
    }
}
