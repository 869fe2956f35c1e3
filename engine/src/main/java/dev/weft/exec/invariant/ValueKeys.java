package dev.weft.exec.invariant;

import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.exec.step.Invariants;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the values of some variables apart: a number by its type and bits, and a view by its place in an unchanged matrix. */
final class ValueKeys {
    static final class Key {
        private final long[] words;

        private Key(long[] words) {
            this.words = words;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Arrays.equals(words, key.words);
        }

        @Override
        public int hashCode() {
            long hash = 0;
            for (long word : words) {
                hash = (hash + word + (word >>> 32)) * 0x9E3779B97F4A7C15L;
            }
            return (int) (hash >>> 32);
        }
    }

    /** A matrix that the loop does not change, and the copy by columns that it may have made of it. */
    private record Layouts(int slot, LoopMemo<Invariants.Entry> columns) {}

    private static final int WORDS = 3;

    /** In the place of a type's ordinal. */
    private static final int BY_ROWS = -1;

    private static final int BY_COLUMNS = -2;

    private final int[] slots;
    private final @Nullable Layouts[] wholes;

    ValueKeys(List<Expr> variables, Map<String, Instruction.PerValue.Whole> viewed, Unit unit) {
        slots = new int[variables.size()];
        wholes = new Layouts[slots.length];
        for (int i = 0; i < slots.length; i++) {
            String name = ((Expr.Variable) variables.get(i)).name();
            Instruction.PerValue.Whole whole = viewed.get(name);
            slots[i] = unit.slot(name);
            if (whole != null) {
                wholes[i] = new Layouts(unit.slot(whole.matrix()), LoopMemo.ofColumns(whole.depth(), whole.matrix()));
            }
        }
    }

    /** Null if a variable holds anything else, or is one that iterations of a {@code parfor} share. */
    @Nullable
    Key in(SymbolTable table) {
        long[] words = new long[WORDS * slots.length];
        for (int i = 0, at = 0; i < slots.length; i++, at += WORDS) {
            Value value = table.held(slots[i]);
            Layouts whole = wholes[i];
            if (value instanceof Scalar number && number.type().isNumeric()) {
                words[at] = number.type().ordinal();
                words[at + 1] = number instanceof IntValue exact
                        ? exact.value()
                        : Double.doubleToRawLongBits(number.asDouble());
            } else if (value instanceof DenseMatrix view && whole != null) {
                boolean byRows = isViewOf(view, table.held(whole.slot));
                if (!byRows && !isViewOf(view, whole.columns.entry(table).peek())) {
                    return null;
                }
                words[at] = byRows ? BY_ROWS : BY_COLUMNS;
                words[at + 1] = ((long) view.offset() << 32) | view.stride();
                words[at + 2] = ((long) view.rows() << 32) | view.cols();
            } else {
                return null;
            }
        }
        return new Key(words);
    }

    private static boolean isViewOf(DenseMatrix view, @Nullable Value whole) {
        return whole instanceof DenseMatrix dense && dense.sharesStorageWith(view);
    }
}
