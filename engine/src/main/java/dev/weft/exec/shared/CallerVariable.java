package dev.weft.exec.shared;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.run.Run;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.SymbolTable;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** A variable as it stands around a {@code parfor}: what its iterations start from, and what their writes end up in. */
public final class CallerVariable {
    public final String name;

    /** Its position among the loop's outputs. */
    public final int output;

    /** The value before the loop. If the enclosing loop has an {@link #overlay}, only the shape is right. */
    public final @Nullable Value start;

    public final Run run;
    public final SymbolTable table;
    public final int slot;

    /** Set if the variable is in turn one that an enclosing loop's iterations share. */
    public final @Nullable WorkerView outer;

    public CallerVariable(String name, int output, SymbolTable table, int slot) {
        this.name = name;
        this.output = output;
        this.run = table.run;
        this.table = table;
        this.slot = slot;
        this.start = table.peek(slot);
        this.outer = WorkerView.behind(table, slot);
    }

    public @Nullable Overlay overlay() {
        return outer instanceof Overlay overlay ? overlay : null;
    }

    /** The start value, whose use the enclosing loop gets to see. */
    Value require(Span site) {
        if (outer != null) {
            return outer instanceof Carried ? outer.read(site) : outer.shape(site);
        }
        if (start == null) {
            throw SymbolTable.unassigned(name, site);
        }
        return start;
    }

    /** Whether a value has the sizes of the start value. */
    boolean hasShapeOf(Value value) {
        if (start instanceof Grid before && value instanceof Grid after) {
            return before.type() == after.type() && before.rows() == after.rows() && before.cols() == after.cols();
        }
        if (start instanceof ListValue before && value instanceof ListValue after) {
            return before.size() == after.size();
        }
        return start instanceof Scalar && value instanceof Scalar;
    }

    /** Lets the enclosing loop see an access. */
    void record(Region region, boolean writes, Span site) {
        if (outer instanceof Overlay overlay) {
            overlay.record(region, writes, site);
        } else if (outer instanceof Accumulator) {
            // A loop further out may have the variable as a result.
            outer.original.record(region, writes, site);
        }
    }

    /** Cells as they were before the loop, in storage of their own. This is no read. */
    Value copyOf(Region region) {
        if (outer instanceof Overlay overlay) {
            return overlay.copyOf(region);
        }
        Value slice = Slices.read(requireNonNull(start), region);
        return slice instanceof Matrix view ? view.copy() : slice;
    }

    double cell(int row, int col) {
        return outer instanceof Overlay overlay
                ? overlay.cell(row, col)
                : ((Matrix) requireNonNull(start)).get(row, col);
    }

    /** Writes to the variable; the enclosing loop has seen the access already. */
    public void put(Region region, Value value, Span loop) {
        if (outer instanceof Overlay overlay) {
            overlay.put(region, value);
        } else {
            table.update(slot, region, value, loop);
        }
    }
}
