package dev.weft.exec.step;

import dev.weft.analysis.Names;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.scratch.StoredMatrix;
import java.util.List;
import java.util.Set;

/**
 * Hides the moment at which a loop's writes turn a sparse matrix dense. That moment depends on the order of the writes,
 * which a {@code parfor} does not have, and it would show in the signs of zeros and the rounding of sums.
 *
 * <p>So if a matrix is sparse when a loop starts to fill it, its cells alone decide how its slices are stored during the
 * loop, and how it is stored afterwards.
 */
public final class Densification {
    private Densification() {}

    /** The variables that a loop writes by subscript, and never whole. */
    public static Set<String> filledBy(Statement.Loop loop) {
        Set<String> filled = Names.updatedIn(loop.body());
        Statement.forEach(List.of(loop), statement -> {
            for (Target target : statement.targets()) {
                if (Names.replaces(statement, target)) {
                    filled.remove(target.name());
                }
            }
        });
        return filled;
    }

    public static Step hiddenIn(Statement.Loop loop, Unit unit, Step step) {
        int[] slots = unit.slots(filledBy(loop));
        if (slots.length == 0) {
            return step;
        }
        return table -> {
            Step end = begin(table, slots);
            step.run(table);
            end.run(table);
        };
    }

    /** Called before a loop that fills these variables. Returns what must run after it. */
    public static Step begin(SymbolTable table, int[] slots) {
        boolean[] wereSparse = new boolean[slots.length];
        for (int i = 0; i < slots.length; i++) {
            wereSparse[i] = begin(table, slots[i]);
        }
        return after -> {
            for (int i = 0; i < slots.length; i++) {
                if (wereSparse[i]) {
                    end(after, slots[i]);
                }
            }
        };
    }

    /** Called before a loop that fills the variable. Returns whether {@link #end} must be called after it. */
    public static boolean begin(SymbolTable table, int slot) {
        if (!(table.held(slot) instanceof Matrix matrix && matrix.isSparse())) {
            return false;
        }
        table.countSparseFill(slot, 1);
        return true;
    }

    public static void end(SymbolTable table, int slot) {
        table.countSparseFill(slot, -1);
        Value held = table.held(slot);
        StoredMatrix stored = StoredMatrix.behind(held);
        if (stored != null) {
            table.borrow(slot, stored.inBestFormat().matrix());
        } else if (held instanceof DenseMatrix dense && dense.suitsSparse()) {
            table.put(slot, dense.toSparse(), true);
        }
    }

    /** A slice as the matrix would give it, had it stayed sparse. */
    public static Value asSliceOfSparse(Value slice) {
        return slice instanceof DenseMatrix dense
                        && Matrix.prefersSparse(dense.rows(), dense.cols(), 0)
                        && dense.suitsSparse()
                ? dense.toSparse()
                : slice;
    }
}
