package dev.weft.builtin.data;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.frame.Frames;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.reorganisation.Binding;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.List;

/** {@code rbind} and {@code cbind}, of several matrices or frames or of one list of them. */
enum Joining implements Builtin.ShapeRule, Builtin.Implementation {
    ROWS,
    COLUMNS;

    @Override
    public Fact of(Facts arguments) {
        ValueType type = ValueType.ANY;
        long length = 0;
        long breadth = Fact.UNKNOWN;
        double density = 0;
        for (int i = 0; i < arguments.size(); i++) {
            Fact part = arguments.get(i);
            boolean isGrid = part.isMatrix() || part.type() == ValueType.FRAME;
            long partLength = !isGrid ? Fact.UNKNOWN : this == ROWS ? part.rows() : part.cols();
            length = length == Fact.UNKNOWN || partLength == Fact.UNKNOWN ? Fact.UNKNOWN : length + partLength;
            density = Math.max(density, part.density());
            if (isGrid) {
                type = part.type();
                breadth = Facts.either(breadth, this == ROWS ? part.cols() : part.rows());
            }
        }
        if (type == ValueType.ANY) {
            return Fact.ANY;
        }
        return (this == ROWS ? Facts.grid(type, length, breadth) : Facts.grid(type, breadth, length))
                .withDensity(density);
    }

    @Override
    public Value call(Invocation call) {
        List<Value> parts = call.size() == 1 && call.get(0) instanceof ListValue list ? list.entries() : call.all();
        if (parts.isEmpty()) {
            return Matrix.zeros(0, 0);
        }
        Grid first = grid(call, parts.get(0));
        long length = 0;
        for (int i = 0; i < parts.size(); i++) {
            Grid part = grid(call, parts.get(i));
            if (part.type() != first.type()) {
                throw new ScriptError(
                        call.builtin() + " cannot join a matrix and a frame", "convert one with as.matrix or as.frame");
            }
            if (this == ROWS ? part.cols() != first.cols() : part.rows() != first.rows()) {
                throw call.mismatch(
                        first, part, "give every part the same number of " + (this == ROWS ? "columns" : "rows"));
            }
            length += this == ROWS ? part.rows() : part.cols();
        }
        int side = Matrix.side(length);
        if (first instanceof Frame) {
            List<Frame> frames = all(parts, Frame.class);
            return this == ROWS ? Frames.stacked(frames, side, call.workspace()) : Frames.sideBySide(frames);
        }
        return this == ROWS
                ? Binding.stacked(all(parts, Matrix.class), side, first.cols(), call.workspace())
                : Binding.sideBySide(all(parts, Matrix.class), first.rows(), side, call.workspace());
    }

    private static Grid grid(Invocation call, Value part) {
        if (part instanceof Grid grid) {
            return grid;
        }
        throw new ScriptError(
                call.builtin() + " joins matrices or frames, but got " + part.describe(), "convert it with as.matrix");
    }

    private static <T> List<T> all(List<Value> parts, Class<T> kind) {
        List<T> typed = new ArrayList<>(parts.size());
        for (Value part : parts) {
            typed.add(kind.cast(part));
        }
        return typed;
    }
}
