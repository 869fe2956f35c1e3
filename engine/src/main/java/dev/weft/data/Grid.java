package dev.weft.data;

/** A value with rows and columns. Positions count from 0. */
public sealed interface Grid extends Value permits Matrix, Frame {
    int rows();

    int cols();

    default long cells() {
        return (long) rows() * cols();
    }

    /** The cells of a region that lies within this grid, possibly as a view. */
    Grid slice(Region region);

    /** An equal grid that shares no storage with this one. */
    Grid copy();

    @Override
    default String describe() {
        return "a " + rows() + " x " + cols() + " " + type();
    }
}
