package dev.weft.data;

/** A value with rows and columns. Positions count from 0. */
public abstract sealed class Grid extends Value permits Matrix, Frame {
    public abstract int rows();

    public abstract int cols();

    public long cells() {
        return (long) rows() * cols();
    }

    /** The cells of a region that lies within this grid, possibly as a view. */
    public abstract Grid slice(Region region);

    /** An equal grid that shares no storage with this one. */
    public abstract Grid copy();

    @Override
    public String describe() {
        return "a " + rows() + " x " + cols() + " " + type();
    }
}
