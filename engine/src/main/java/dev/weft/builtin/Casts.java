package dev.weft.builtin;

import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.frame.FrameConversions;
import dev.weft.kernel.frame.Frames;
import dev.weft.runtime.ScriptError;
import java.util.List;

/** Conversions between scalars, matrices, frames and lists. */
public final class Casts {
    private Casts() {}

    public static Scalar toScalar(Value value) {
        Value inner = unwrap(value);
        if (inner instanceof Scalar scalar) {
            return scalar;
        }
        if (inner instanceof Matrix matrix && matrix.cells() == 1) {
            return new DoubleValue(matrix.get(0, 0));
        }
        if (inner instanceof Frame frame && frame.cells() == 1) {
            Scalar cell = frame.get(0, 0);
            return cell == null ? missing(frame.schema().get(0)) : cell;
        }
        throw new ScriptError(
                "as.scalar needs a single cell or entry, but got " + inner.describe(),
                inner instanceof ListValue
                        ? "pick one entry, as in L[1]"
                        : "pick one cell, as in X[1, 1], or aggregate with sum");
    }

    /** What a null cell is as a scalar. */
    private static Scalar missing(ValueType columnType) {
        return columnType == ValueType.STRING
                ? new StringValue("null")
                : new DoubleValue(Double.NaN).convertTo(columnType);
    }

    public static Matrix toMatrix(Value value, Workspace workspace) {
        Value inner = unwrap(value);
        if (inner instanceof Matrix matrix) {
            return matrix;
        }
        if (inner instanceof Scalar scalar) {
            return DenseMatrix.ofCell(Frames.number(scalar));
        }
        return inner instanceof Frame frame ? FrameConversions.toMatrix(frame, workspace) : column((ListValue) inner);
    }

    private static Matrix column(ListValue list) {
        double[] cells = new double[list.size()];
        for (int i = 0; i < cells.length; i++) {
            Value entry = list.entries().get(i);
            if (!(entry instanceof Scalar scalar)) {
                throw new ScriptError(
                        "as.matrix needs a list of scalars or of one matrix, but entry " + (i + 1) + " of "
                                + cells.length + " is " + entry.describe(),
                        "pick one entry, as in L[1], or join matrices with rbind or cbind");
            }
            cells[i] = Frames.number(scalar);
        }
        return DenseMatrix.column(cells);
    }

    public static Frame toFrame(Value value, Workspace workspace) {
        Value inner = unwrap(value);
        if (inner instanceof Frame frame) {
            return frame;
        }
        if (inner instanceof Scalar scalar) {
            Frame frame = new Frame(1, Frame.defaultNames(1), List.of(scalar.type()));
            frame.set(0, 0, scalar);
            return frame;
        }
        if (!(inner instanceof Matrix matrix)) {
            throw new ScriptError("as.frame cannot convert " + inner.describe(), "pick one entry, as in L[1]");
        }
        return FrameConversions.toFrame(matrix, workspace);
    }

    /** The entry of a list that has only one, which is what indexing a list gives. */
    private static Value unwrap(Value value) {
        Value inner = value;
        while (inner instanceof ListValue list && list.size() == 1) {
            inner = list.entries().get(0);
        }
        return inner;
    }
}
