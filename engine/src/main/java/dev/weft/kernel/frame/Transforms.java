package dev.weft.kernel.frame;

import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;

/** Turns a frame into a matrix of features and back, with one plan for each of the frame's columns. */
public final class Transforms {

    private static final int ROWS_PER_CHUNK = 1 << 10;

    /** The features, and the metadata with which other rows get the same codes. */
    public record Encoding(Matrix features, Frame meta) {}

    private final List<String> names;
    private final Codebook[] books;
    private final Workspace workspace;

    public Transforms(List<ColumnPlan> plans, List<String> names, Workspace workspace) {
        this.names = names;
        this.books = new Codebook[plans.size()];
        this.workspace = workspace;
        for (int c = 0; c < books.length; c++) {
            books[c] = Codebook.blank(plans.get(c));
        }
    }

    /** Learns from all rows, also from those that are then omitted. */
    public Encoding encode(Frame frame) {
        double[][] codes = roomForCodes(frame);
        forEachColumn(frame.cells(), c -> codes[c] = books[c].learn(frame, c));
        return new Encoding(assemble(codes, keptRows(frame, codes)), describe());
    }

    /** Takes what an earlier encoding learnt. Column c is described by column {@code sources[c]} of the metadata. */
    public Transforms restore(Frame meta, int[] sources) {
        forEachColumn(meta.cells(), c -> {
            ColumnPlan plan = books[c].plan;
            if (plan.coding() != ColumnPlan.Coding.NONE || plan.fill() != ColumnPlan.Fill.NONE) {
                if (sources[c] >= meta.cols()) {
                    throw Codebook.unfit("has no such column");
                }
                books[c] = meta.derived(sources[c], plan, Codebook.class, () -> books[c].restore(meta, sources[c]));
            }
        });
        return this;
    }

    public Matrix apply(Frame frame) {
        double[][] codes = roomForCodes(frame);
        forEachColumn(frame.cells(), c -> codes[c] = books[c].encode(frame, c));
        return assemble(codes, keptRows(frame, codes));
    }

    private static double[][] roomForCodes(Frame frame) {
        MemoryGuard.charge(frame.cells() * Double.BYTES);
        return new double[frame.cols()][];
    }

    private void forEachColumn(long cells, IntConsumer action) {
        ByColumn.forEach(names, cells, "cannot transform", workspace, action);
    }

    private int[] keptRows(Frame frame, double[][] codes) {
        BitSet omitted = new BitSet();
        for (int c = 0; c < books.length; c++) {
            ColumnPlan plan = books[c].plan;
            for (int r = 0; plan.omits() && r < frame.rows(); r++) {
                if (Double.isNaN(codes[c][r])
                        || (plan.fill() == ColumnPlan.Fill.NONE && Codebook.isGap(frame.get(r, c)))) {
                    omitted.set(r);
                }
            }
        }
        int[] kept = new int[frame.rows() - omitted.cardinality()];
        for (int i = 0, r = 0; i < kept.length; i++, r++) {
            r = omitted.nextClearBit(r);
            kept[i] = r;
        }
        return kept;
    }

    /** Where each column starts in the matrix, and then the matrix's width. */
    private int[] starts() {
        int[] starts = new int[books.length + 1];
        for (int c = 0; c < books.length; c++) {
            starts[c + 1] = Matrix.denseLength(1, (long) starts[c] + books[c].width());
        }
        return starts;
    }

    private interface CellSink {
        void put(int row, int col, double value);
    }

    private Matrix assemble(double[][] codes, int[] kept) {
        int[] starts = starts();
        int cols = starts[books.length];
        long entries = (long) kept.length * books.length;
        if (Matrix.prefersSparse(kept.length, cols, entries)) {
            SparseMatrix.Builder builder = new SparseMatrix.Builder(kept.length, cols, entries);
            spread(codes, kept, starts, 0, kept.length, builder::add);
            return builder.build();
        }
        DenseMatrix matrix = DenseMatrix.allocate(kept.length, cols);
        workspace.forEachChunk((kept.length + ROWS_PER_CHUNK - 1) / ROWS_PER_CHUNK, (chunk, unused) -> {
            int from = chunk * ROWS_PER_CHUNK;
            spread(codes, kept, starts, from, Math.min(kept.length, from + ROWS_PER_CHUNK), matrix::set);
        });
        return matrix;
    }

    private void spread(double[][] codes, int[] kept, int[] starts, int from, int until, CellSink sink) {
        for (int r = from; r < until; r++) {
            for (int c = 0; c < books.length; c++) {
                double code = codes[c][kept[r]];
                if (!books[c].plan.oneHot()) {
                    sink.put(r, starts[c], code);
                } else if (!Double.isNaN(code)) {
                    sink.put(r, starts[c] + (int) code - 1, 1);
                }
            }
        }
    }

    private Frame describe() {
        List<List<Codebook.Entry>> columns = new ArrayList<>();
        int rows = 0;
        for (Codebook book : books) {
            columns.add(book.entries());
            rows = Math.max(rows, columns.get(columns.size() - 1).size());
        }
        Frame meta = new Frame(rows, names, Collections.nCopies(books.length, ValueType.STRING));
        for (int c = 0; c < books.length; c++) {
            for (int r = 0; r < columns.get(c).size(); r++) {
                Codebook.Entry entry = columns.get(c).get(r);
                meta.set(r, c, new StringValue(entry.left() + Codebook.JOINT + entry.right()));
            }
        }
        return meta;
    }

    /** The matrix may stop short of the last columns. */
    public Frame decode(Matrix features) {
        int[] starts = starts();
        int cols = books.length;
        while (cols > 0 && starts[cols] > features.cols()) {
            cols--;
        }
        if (starts[cols] != features.cols()) {
            throw Codebook.unfit("describes " + starts[books.length] + " columns, but `target` has " + features.cols());
        }
        List<ValueType> schema = new ArrayList<>();
        for (int c = 0; c < cols; c++) {
            schema.add(books[c].plan.coding() == ColumnPlan.Coding.NONE ? ValueType.DOUBLE : ValueType.STRING);
        }
        Frame frame = new Frame(features.rows(), names.subList(0, cols), schema);
        forEachColumn(frame.cells(), c -> {
            if (c < frame.cols()) {
                decodeColumn(features, starts[c], frame, c);
            }
        });
        return frame;
    }

    /** NaN, a code of 0 and a one-hot row of zeros are null. */
    private void decodeColumn(Matrix features, int start, Frame into, int col) {
        Codebook book = books[col];
        Scalar[] meanings = new Scalar[book.codes() + 1];
        for (int r = 0; r < into.rows(); r++) {
            double value = book.plan.oneHot() ? hotCode(features, r, start, book.width()) : features.get(r, start);
            if (book.plan.coding() == ColumnPlan.Coding.NONE) {
                into.set(r, col, new DoubleValue(value));
            } else if (value < 0 || value >= meanings.length) {
                throw Codebook.unfit("has " + book.codes() + " codes, but row " + (r + 1) + " holds " + value);
            } else {
                int code = (int) value;
                if (code > 0 && meanings[code] == null) {
                    meanings[code] = new StringValue(book.meaning(code));
                }
                into.set(r, col, meanings[code]);
            }
        }
    }

    /** The number of the first non-zero among some columns, or 0. */
    private static int hotCode(Matrix features, int row, int start, int width) {
        if (features instanceof SparseMatrix sparse) {
            for (int e = sparse.seek(row, start); e < sparse.end(row) && sparse.columns()[e] < start + width; e++) {
                if (sparse.values()[e] != 0) {
                    return sparse.columns()[e] - start + 1;
                }
            }
            return 0;
        }
        for (int i = 0; i < width; i++) {
            if (features.get(row, start + i) != 0) {
                return i + 1;
            }
        }
        return 0;
    }
}
