package dev.weft.exec.batch;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.exec.step.SymbolTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Consecutive iterations of a loop that run at once, as the rows of small matrices. */
final class Batch {
    /** The body, or a value that it reads, does not suit a batch. Nothing has been changed, so it can run as usual. */
    static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit() {
            super(null, null, false, false);
        }
    }

    /** Gives one input of the region, and changes nothing. */
    interface Reader {
        Value read(Batch batch);
    }

    final SymbolTable table;

    /** The loop variable in the first row. */
    final long first;

    final int count;

    private @Nullable DenseMatrix positions;

    Batch(SymbolTable table, long first, int count) {
        this.table = table;
        this.first = first;
        this.count = count;
    }

    /** A column that counts up from {@link #first}. */
    DenseMatrix positions() {
        if (positions == null) {
            double[] values = new double[count];
            Arrays.setAll(values, i -> (double) (first + i));
            positions = DenseMatrix.column(values);
        }
        return positions;
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new Unfit();
        }
    }
}
