package dev.weft.exec.step;

import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.optimize.lockstep.SharedOperands;
import dev.weft.program.Statement;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has a loop multiply with a sparse copy of a large dense matrix that is nearly empty, such as a graph that an earlier loop
 * has filled in. No single operation repays looking through the cells, but one that a loop repeats does.
 *
 * <p>Only a loop that runs within no other does this, so the cells are seldom counted. The copy lasts as long as the loop:
 * what follows does not depend on whether the loop ran, and may still write to the matrix in place.
 */
public final class SparseOperands implements Step {
    /** In lockstep a dense product is so quick that a fuller matrix would gain nothing. */
    private static final int CELLS_PER_ENTRY = 32;

    /** So many cells are looked at first, which shows at once that an ordinary matrix is too full. */
    private static final int PROBES = 256;

    private final Statement.Loop loop;
    private final Unit unit;
    private final Step step;
    private int @Nullable [] steady;

    /** @param step runs the loop */
    public SparseOperands(Statement.Loop loop, Unit unit, Step step) {
        this.loop = loop;
        this.unit = unit;
        this.step = step;
    }

    @Override
    public void run(SymbolTable table) {
        Context context = table.context;
        if (!context.outsideLoops) {
            step.run(table);
            return;
        }
        List<SymbolTable.Covered> replaced = new ArrayList<>(0);
        context.outsideLoops = false;
        context.denseForms = new IdentityHashMap<>(0);
        try {
            int[] slots = steady();
            table.fit();
            for (int slot : slots) {
                Value dense = table.held(slot);
                Value sparse = dense instanceof DenseMatrix cells ? sparseCopy(slot, cells) : null;
                if (dense != null && sparse != null) {
                    replaced.add(table.cover(slot, null));
                    table.borrow(slot, sparse);
                    replaced.add(keepCounted(dense, slot, table));
                    context.denseForms.put(sparse, dense);
                    unit.run.count("nearly empty operands made sparse", 1);
                }
            }
            step.run(table);
        } finally {
            context.outsideLoops = true;
            context.denseForms = Map.of();
            for (SymbolTable.Covered before : replaced) {
                table.uncover(before);
            }
        }
    }

    /** Whatever weighs the memory looks at slots alone, so the matrix waits in one that no statement names. */
    private SymbolTable.Covered keepCounted(Value dense, int slot, SymbolTable table) {
        int spare = unit.slot("dense " + unit.name(slot));
        table.fit();
        SymbolTable.Covered empty = table.cover(spare, null);
        table.borrow(spare, dense);
        return empty;
    }

    private int[] steady() {
        if (steady == null) {
            Set<String> names = Liveness.atHead(loop, Set.of());
            names.removeAll(Names.assignedIn(List.of(loop)));
            steady = unit.slots(names);
        }
        return steady;
    }

    /** Null unless that is likely to pay. */
    private @Nullable Matrix sparseCopy(int slot, DenseMatrix dense) {
        long mostEntries = dense.cells() / CELLS_PER_ENTRY;
        boolean promising = Threshold.SPARSE_OPERAND.isReachedBy(dense.cells())
                && Matrix.prefersSparse(dense.rows(), dense.cols(), mostEntries)
                && looksEmpty(dense)
                && SharedOperands.isMultipliedIn(unit.run.program(), loop, unit.name(slot));
        return promising ? dense.toSparse(mostEntries) : null;
    }

    private static boolean looksEmpty(DenseMatrix dense) {
        int found = 0;
        for (long probe = 1; probe <= PROBES; probe++) {
            long cell = ((probe * 0x9e3779b97f4a7c15L) >>> 1) % dense.cells();
            found += dense.get((int) (cell / dense.cols()), (int) (cell % dense.cols())) != 0 ? 1 : 0;
        }
        return found < PROBES / 8;
    }
}
