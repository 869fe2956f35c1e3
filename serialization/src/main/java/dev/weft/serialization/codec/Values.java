package dev.weft.serialization.codec;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The encoding of values. It depends on their cells alone, not on how a view or a sparse row lies in memory. */
final class Values {
    private static final byte ABSENT = 0;
    private static final byte INT = 1;
    private static final byte DOUBLE = 2;
    private static final byte FALSE = 3;
    private static final byte TRUE = 4;
    private static final byte STRING = 5;
    private static final byte DENSE = 6;
    private static final byte SPARSE = 7;
    private static final byte FRAME = 8;
    private static final byte LIST = 9;

    /** A list's entry that it, or another list, may hold again. Without this, lists of lists could grow exponentially. */
    private static final byte SHARED = 10;

    private static final double BAND_BYTES = 1 << 21;

    private Values() {}

    static void write(Encoder out, Value value) {
        if (value instanceof Scalar scalar) {
            writeScalar(out, scalar);
        } else if (value instanceof Matrix matrix) {
            if (matrix.isSparse()) {
                writeSparse(out, matrix);
            } else {
                writeDense(out, matrix);
            }
        } else if (value instanceof Frame frame) {
            writeFrame(out, frame);
        } else {
            out.nesting.deeper(() -> {
                writeList(out, (ListValue) value);
                return true;
            });
        }
    }

    static Value read(Decoder in) {
        byte tag = in.readByte();
        return switch (tag) {
            case DENSE -> readDense(in);
            case SPARSE -> readSparse(in);
            case FRAME -> readFrame(in);
            case LIST -> in.nesting.deeper(() -> new ListValue(in.list(() -> readEntry(in)), in.texts()));
            default -> readScalar(in, tag);
        };
    }

    private static void writeScalar(Encoder out, Scalar scalar) {
        if (scalar instanceof IntValue whole) {
            out.writeByte(INT);
            out.writeVarLong(whole.value(), false);
        } else if (scalar instanceof DoubleValue number) {
            out.writeByte(DOUBLE);
            out.number(number.value());
        } else if (scalar instanceof BooleanValue) {
            out.writeByte(scalar.asBoolean() ? TRUE : FALSE);
        } else {
            out.writeByte(STRING);
            out.text(scalar.text());
        }
    }

    private static Scalar readScalar(Decoder in, byte tag) {
        return switch (tag) {
            case INT -> new IntValue(in.readVarLong(false));
            case DOUBLE -> new DoubleValue(in.number());
            case FALSE, TRUE -> BooleanValue.of(tag == TRUE);
            case STRING -> new StringValue(in.text());
            default -> throw WireException.corrupt("no value has the tag " + tag);
        };
    }

    private static void writeSize(Encoder out, byte tag, Grid grid) {
        out.writeByte(tag);
        out.count(grid.rows());
        out.count(grid.cols());
    }

    /** A matrix that lies in a file comes in bands of rows, so that it need not fit in memory. */
    private static void forEachBand(Matrix matrix, Consumer<Matrix> action) {
        if (!(matrix instanceof ExternalMatrix) || matrix.cells() == 0) {
            action.accept(matrix);
            return;
        }
        int height = (int) Math.max(
                1, Math.min(matrix.rows(), BAND_BYTES / Shape.of(matrix).bytes() * matrix.rows()));
        for (int top = 0; top < matrix.rows(); top += Math.min(height, matrix.rows() - top)) {
            action.accept(matrix.slice(new Region(top, 0, Math.min(height, matrix.rows() - top), matrix.cols())));
        }
    }

    private static void writeDense(Encoder out, Matrix matrix) {
        writeSize(out, DENSE, matrix);
        forEachBand(matrix, band -> writeCells(out, band.toDense()));
    }

    private static void writeCells(Encoder out, DenseMatrix matrix) {
        if (matrix.isContiguous()) {
            out.numbers(matrix.array(), matrix.offset(), (int) matrix.cells());
            return;
        }
        for (int row = 0; row < matrix.rows(); row++) {
            out.numbers(matrix.array(), matrix.offset() + row * matrix.stride(), matrix.cols());
        }
    }

    private static DenseMatrix readDense(Decoder in) {
        int rows = in.count(0);
        int cols = in.count(0);
        return new DenseMatrix(rows, cols, in.numbers((long) rows * cols));
    }

    private static void writeSparse(Encoder out, Matrix matrix) {
        writeSize(out, SPARSE, matrix);
        // A file may hold more. Such a matrix can be hashed, and no reader takes it.
        out.count((int) Math.min(Integer.MAX_VALUE, matrix.sparseEntries()));
        forEachBand(matrix, band -> writeColumns(out, band.toSparse()));
        forEachBand(matrix, band -> writeEntries(out, band.toSparse()));
    }

    private static void writeColumns(Encoder out, SparseMatrix matrix) {
        for (int row = 0; row < matrix.rows(); row++) {
            out.count(matrix.end(row) - matrix.start(row));
            int previous = -1;
            for (int entry = matrix.start(row); entry < matrix.end(row); entry++) {
                out.count(matrix.columns()[entry] - previous - 1);
                previous = matrix.columns()[entry];
            }
        }
    }

    private static void writeEntries(Encoder out, SparseMatrix matrix) {
        for (int row = 0; row < matrix.rows(); row++) {
            out.numbers(matrix.values(), matrix.start(row), matrix.end(row) - matrix.start(row));
        }
    }

    private static SparseMatrix readSparse(Decoder in) {
        int rows = in.count(1);
        int cols = in.count(0);
        int[] columns = new int[in.count(1 + Double.BYTES)];
        int[] pointers = new int[rows + 1];
        int entry = 0;
        for (int row = 0; row < rows; row++) {
            long column = -1;
            for (int left = in.count(1); left > 0; left--) {
                column += 1L + in.count(0);
                if (column >= cols || entry == columns.length) {
                    throw WireException.corrupt("a sparse matrix has a cell outside it");
                }
                columns[entry++] = (int) column;
            }
            pointers[row + 1] = entry;
        }
        return SparseMatrix.ofCompressedRows(rows, cols, pointers, columns, in.numbers(columns.length));
    }

    private static void writeFrame(Encoder out, Frame frame) {
        writeSize(out, FRAME, frame);
        for (int col = 0; col < frame.cols(); col++) {
            out.text(frame.names().get(col));
            out.text(frame.schema().get(col).name());
        }
        for (int col = 0; col < frame.cols(); col++) {
            for (int row = 0; row < frame.rows(); row++) {
                Scalar cell = frame.get(row, col);
                if (cell == null) {
                    out.writeByte(ABSENT);
                } else {
                    writeScalar(out, cell);
                }
            }
        }
    }

    private static Frame readFrame(Decoder in) {
        int rows = in.count(0);
        int cols = in.count(1);
        in.expect((long) rows * cols, 1);
        List<String> names = new ArrayList<>();
        List<ValueType> schema = new ArrayList<>();
        for (int col = 0; col < cols; col++) {
            names.add(in.text());
            schema.add(ValueType.valueOf(in.text()));
        }
        Frame frame = new Frame(rows, names, schema);
        for (int col = 0; col < cols; col++) {
            for (int row = 0; row < rows; row++) {
                byte tag = in.readByte();
                frame.set(row, col, tag == ABSENT ? null : readScalar(in, tag));
            }
        }
        return frame;
    }

    private static void writeList(Encoder out, ListValue list) {
        out.writeByte(LIST);
        out.count(list.size());
        for (Value entry : list.entries()) {
            if (entry instanceof Scalar scalar) {
                writeScalar(out, scalar);
            } else {
                out.writeByte(SHARED);
                if (!out.repeats(entry)) {
                    write(out, entry);
                }
            }
        }
        out.texts(list.names());
    }

    private static Value readEntry(Decoder in) {
        byte tag = in.readByte();
        return tag == SHARED ? in.shared(Value.class, () -> read(in)) : readScalar(in, tag);
    }
}
