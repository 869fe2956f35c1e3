package dev.weft.exec;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Matrix;
import dev.weft.data.MatrixShape;
import dev.weft.data.Region;
import dev.weft.data.SparseMatrix;
import dev.weft.data.Value;
import dev.weft.scratch.TileWriter;
import org.jspecify.annotations.Nullable;

/** Takes over the writes to a result that need not be in memory, from the first that could make it too large for that. */
final class ResultSpill {
    /** A sparse matrix keeps spare room, and copies itself to grow. */
    private static final int SHARE_WHILE_SPARSE = 8;

    private final Origin origin;
    private final long mostBytes;
    private final boolean forced;
    private @Nullable Matrix start;
    private @Nullable TileWriter writer;

    /** @param forced whether the script asks for scratch files */
    ResultSpill(Origin origin, boolean forced) {
        this.origin = origin;
        this.mostBytes = origin.table.mostHeldBytes();
        this.forced = forced;
    }

    /** Returns false if the write is to be made in memory. */
    boolean takes(Region region, Value value) {
        if (writer == null) {
            Matrix now = (Matrix) requireNonNull(origin.table.held(origin.slot));
            if (!forced && staysSmall(now, value)) {
                return false;
            }
            start = now;
            writer = TileWriter.over(now, region, origin.run.scratch());
        }
        writer.put(region, value);
        return true;
    }

    private boolean staysSmall(Matrix now, Value value) {
        long entries = now.sparseEntries() + (value instanceof Matrix cells ? cells.countStored() : 1);
        return now instanceof SparseMatrix
                && Matrix.prefersSparse(now.rows(), now.cols(), entries)
                && new MatrixShape(now.rows(), now.cols(), entries).bytes() * SHARE_WHILE_SPARSE <= mostBytes;
    }

    /** Gives the variable its new value, which comes into memory if it has turned out small. Returns false if all writes were made in memory. */
    boolean finish() {
        if (writer == null) {
            return false;
        }
        SymbolTable table = origin.table;
        Matrix result = writer.finish(requireNonNull(start), table.workspace);
        // The new value rests on the old one, whose buffer must not be reused.
        table.take(origin.slot);
        table.borrow(origin.slot, result);
        if (2 * MatrixShape.of(result).bytes() <= mostBytes) {
            table.load(origin.slot);
        }
        return true;
    }
}
