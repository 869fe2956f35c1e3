package dev.weft.data;

import dev.weft.runtime.ScriptError;

/** A value with rows and columns: a matrix or a frame. Positions count from 0. */
public abstract non-sealed class Grid extends Value {
    /** The longest array that a JVM allocates, and so the limit on a side and on the cells of a grid on the heap. */
    public static final int MAX_STORED = Integer.MAX_VALUE - 8;

    /** A number of rows or columns, or an error if no grid on the heap can have that many. */
    public static int side(long length) {
        if (length > MAX_STORED) {
            throw tooLong(length);
        }
        return (int) length;
    }

    private static ScriptError tooLong(long length) {
        return new ScriptError(
                "a side of " + length + " is past the limit of " + MAX_STORED + " rows or columns",
                "work on it in blocks");
    }

    /** How many rows it has, wherever its cells lie. */
    public long height() {
        return rows();
    }

    public long width() {
        return cols();
    }

    /** The height as an index of arrays, or the error of {@link #side}. */
    public abstract int rows();

    public abstract int cols();

    public long cells() {
        return height() * width();
    }

    /** The cells of a region that lies within this grid, on the heap and possibly as a view. */
    public abstract Grid slice(Region region);

    /** An equal grid that shares no storage with this one. */
    public abstract Grid copy();

    @Override
    public String describe() {
        return "a " + height() + " x " + width() + " " + type();
    }
}
