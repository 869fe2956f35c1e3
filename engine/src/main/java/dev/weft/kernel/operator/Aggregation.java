package dev.weft.kernel.operator;

/** A statistic of all cells (a scalar), of each row (n x 1) or of each column (1 x m). */
public record Aggregation(Statistic statistic, Axis axis) implements Operation {
    /** {@code INDEX_MIN} and {@code INDEX_MAX} exist for rows only. */
    public enum Statistic {
        SUM,
        MEAN,
        MIN,
        MAX,
        PRODUCT,
        VARIANCE,
        SD,
        INDEX_MIN,
        INDEX_MAX
    }

    public enum Axis {
        ALL,
        ROWS,
        COLS
    }
}
