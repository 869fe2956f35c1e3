package dev.weft.exec.batch;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.Workspace;

/** Consecutive iterations of a loop that run at once, as the rows of small matrices. */
final class Batch {
    /** The body, or a value that it reads, does not suit a batch. Nothing has been changed, so it can run as usual. */
    static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit() {
            super(null, null, false, false);
        }
    }

    /** Computes one register, and changes nothing else. */
    interface Operation {
        Value apply(Batch batch);
    }

    final SymbolTable table;
    final Workspace workspace;

    /** The loop variable in the first row. */
    final long first;

    final int count;
    final Value[] registers;

    Batch(SymbolTable table, long first, int count, int registers) {
        this.table = table;
        this.workspace = table.workspace;
        this.first = first;
        this.count = count;
        this.registers = new Value[registers];
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new Unfit();
        }
    }

    DenseMatrix matrix(int register) {
        return (DenseMatrix) registers[register];
    }
}
