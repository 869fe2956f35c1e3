package dev.weft.exec.batch;

import dev.weft.data.Value;
import dev.weft.exec.step.SymbolTable;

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

    Batch(SymbolTable table, long first, int count) {
        this.table = table;
        this.first = first;
        this.count = count;
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new Unfit();
        }
    }
}
