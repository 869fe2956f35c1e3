package dev.weft.exec.step;

import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.List;

/** Reading and writing a region of a matrix, a frame or a list, which counts as one column. */
public final class Slices {
    private Slices() {}

    public static long rows(Value value) {
        if (value instanceof Grid grid) {
            return grid.height();
        }
        if (value instanceof ListValue list) {
            return list.size();
        }
        throw new ScriptError(
                "cannot index " + value.describe(), "only a matrix, a frame or a list takes subscripts; see as.matrix");
    }

    public static long cols(Value value) {
        return value instanceof Grid grid ? grid.width() : 1;
    }

    public static Region whole(Value value) {
        return new Region(0, 0, rows(value), cols(value));
    }

    public static Value read(Value from, Region region) {
        if (from instanceof Matrix matrix) {
            return matrix.slice(region);
        }
        return from instanceof ListValue list ? list.slice(region.row(), region.rows()) : ((Grid) from).slice(region);
    }

    /** The value in a form that {@link #write} cannot refuse: of the target's kind and the region's shape, or a number. */
    public static Value conform(Value target, Region region, Value value) {
        if (target instanceof ListValue) {
            ListValue entries = value instanceof ListValue list ? list : ListValue.of(List.of(value));
            if (entries.size() != region.rows()) {
                throw new ScriptError(
                        "cannot replace " + region.rows() + " entries of a list with " + value.describe(),
                        "give a list of the range's length; wrap a list in list(...) to store it as one entry");
            }
            return entries;
        }
        boolean fits = value instanceof Scalar
                ? region.cells() == 1
                : value.type() == target.type() && rows(value) == region.height() && cols(value) == region.width();
        if (!fits) {
            throw misfit(target, region, value);
        }
        if (target instanceof Frame frame) {
            Frame typed = frame.slice(region);
            if (value instanceof Scalar scalar) {
                typed.set(0, 0, scalar);
            } else {
                typed.assign(0, 0, (Frame) value);
            }
            return typed;
        }
        return value instanceof Scalar scalar ? new DoubleValue(scalar.asDouble()) : value;
    }

    private static ScriptError misfit(Value target, Region region, Value value) {
        String slice = "a " + region.height() + " x " + region.width() + " slice of a " + target.type();
        if (value instanceof Scalar) {
            return new ScriptError(
                    "the dimensions do not match: a scalar fits one cell, not " + slice,
                    "fill the slice with " + target.type() + "(value, rows=" + region.height() + ", cols="
                            + region.width() + ")");
        }
        if (value.type() != target.type()) {
            return new ScriptError(
                    "cannot assign " + value.describe() + " to " + slice, "convert it with as." + target.type());
        }
        return new ScriptError(
                "the dimensions do not match: cannot assign " + value.describe() + " to " + slice,
                "give the right side exactly the slice's shape; nothing is repeated or transposed");
    }

    /** Changes a grid in place. Returns the target, or what replaces it. */
    public static Value write(Value target, Region region, Value value) {
        if (target instanceof Matrix matrix) {
            if (value instanceof DoubleValue number) {
                return writeCell(matrix, region.row(), region.col(), number.value());
            }
            return matrix.assign(region.row(), region.col(), (Matrix) value);
        }
        if (target instanceof Frame frame) {
            frame.assign(region.row(), region.col(), (Frame) value);
            return frame;
        }
        return ((ListValue) target).replace(region.row(), (ListValue) value);
    }

    public static Matrix writeCell(Matrix target, int row, int col, double value) {
        if (target instanceof DenseMatrix dense) {
            dense.set(row, col, value);
            return dense;
        }
        return target.assign(row, col, DenseMatrix.ofCell(value));
    }

    public static void splice(List<Value> entries, Region region, ListValue replacement) {
        for (int i = 0; i < region.rows(); i++) {
            entries.set(region.row() + i, replacement.entries().get(i));
        }
    }

    /** An equal value that shares no storage with anything. */
    public static Value detach(Value value) {
        if (value instanceof ListValue list) {
            List<Value> entries = new ArrayList<>(list.size());
            for (Value entry : list.entries()) {
                entries.add(detach(entry));
            }
            return new ListValue(entries, list.names());
        }
        return value instanceof Grid grid ? grid.copy() : value;
    }
}
