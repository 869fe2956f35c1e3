package dev.weft.exec.codegen;

import static java.util.Objects.requireNonNull;

import dev.weft.data.DoubleValue;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.interpreter.Selector;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.CellView;
import dev.weft.exec.step.SharedVariable;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.SymbolTable;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How compiled code reads and writes the cells of one matrix variable. The usual case is an array access; everything else,
 * from errors to sparse matrices and overlays, takes the interpreter's way. Indexes count from 1.
 */
final class CellAccess {
    private static final double[] NO_CELLS = {};

    private final SymbolTable table;
    private final int slot;
    private final List<Object> sites;
    private double[] array = NO_CELLS;

    /** Where the cell (0, 0) would be. */
    private int origin;

    private int stride;
    private long readableRows;
    private long writableRows;
    private long rows;
    private long cols;
    private @Nullable CellView view;
    private @Nullable Accumulator accumulator;

    CellAccess(SymbolTable table, int slot, List<Object> sites) {
        this.table = table;
        this.slot = slot;
        this.sites = sites;
        rebind();
    }

    /** Called whenever the variable may have been replaced, or its owner changed. */
    void rebind() {
        Value held = table.held(slot);
        SharedVariable shared = held == null ? table.shared(slot) : null;
        boolean direct = held != null || (shared != null && shared.hasFixedShape());
        Matrix matrix = direct && table.peek(slot) instanceof Matrix known ? known : null;
        rows = matrix == null ? 0 : matrix.height();
        cols = matrix == null ? 0 : matrix.width();
        view = shared instanceof CellView one ? one : null;
        accumulator = shared instanceof Accumulator one ? one : null;
        readableRows = held instanceof DenseMatrix ? rows : 0;
        writableRows = table.writable(slot) != null ? rows : 0;
        if (held instanceof DenseMatrix dense) {
            array = dense.array();
            stride = dense.stride();
            origin = dense.offset() - stride - 1;
        }
    }

    private boolean within(long row, long col, long height) {
        return row >= 1 && row <= height && col >= 1 && col <= cols;
    }

    double get(long row, long col, int site) {
        return within(row, col, readableRows)
                ? array[origin + (int) row * stride + (int) col]
                : getSlowly(row, col, span(site));
    }

    void set(double value, long row, long col, int site) {
        if (within(row, col, writableRows)) {
            array[origin + (int) row * stride + (int) col] = value;
        } else {
            setSlowly(value, row, col, span(site));
        }
    }

    void contribute(double value, long row, long col, int site) {
        Statement.Contribute statement = (Statement.Contribute) sites.get(site);
        if (!within(row, col, rows)) {
            check(row, col, statement.target().span());
        }
        requireNonNull(accumulator).addCell(statement, Matrix.side(row - 1), Matrix.side(col - 1), value);
    }

    long rows(int site) {
        return rows > 0 ? rows : Slices.rows(table.shape(slot, span(site)));
    }

    long cols(int site) {
        return cols > 0 ? cols : Slices.cols(table.shape(slot, span(site)));
    }

    long cells(int site) {
        return rows(site) * cols(site);
    }

    private Span span(int site) {
        return (Span) sites.get(site);
    }

    private double getSlowly(long row, long col, Span site) {
        if (!within(row, col, rows)) {
            check(row, col, site);
        }
        if (view != null) {
            return view.readCell(Matrix.side(row - 1), Matrix.side(col - 1), site);
        }
        Matrix matrix = (Matrix) table.asStored(slot, site);
        return matrix instanceof ExternalMatrix external
                ? external.storage().cell(row - 1, col - 1)
                : matrix.get((int) row - 1, (int) col - 1);
    }

    private void setSlowly(double value, long row, long col, Span site) {
        if (view != null && within(row, col, rows)) {
            view.writeCell(Matrix.side(row - 1), Matrix.side(col - 1), value, site);
        } else {
            table.update(slot, check(row, col, site), new DoubleValue(value), site);
            rebind();
        }
    }

    private Region check(long row, long col, Span site) {
        try {
            return Selector.cell(table.shape(slot, site), row, col);
        } catch (ScriptError e) {
            throw e.at(site);
        }
    }
}
