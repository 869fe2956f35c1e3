package dev.weft.kernel.frame;

/**
 * What a transform specification asks of one column.
 *
 * @param bins how many, if the column is binned
 * @param constant the value for gaps, if they are filled with a constant
 */
public record ColumnPlan(Coding coding, int bins, boolean oneHot, Fill fill, String constant, boolean omits) {
    public static final ColumnPlan PLAIN = new ColumnPlan(Coding.NONE, 0, false, Fill.NONE, "", false);

    public enum Coding {
        NONE,
        RECODE,
        EQUAL_WIDTH,
        EQUAL_HEIGHT
    }

    public enum Fill {
        NONE,
        MEAN,
        MODE,
        CONSTANT
    }

    public ColumnPlan withCoding(Coding how, int count) {
        return new ColumnPlan(how, count, oneHot, fill, constant, omits);
    }

    /** A column that is not binned is recoded first. */
    public ColumnPlan withOneHot() {
        return new ColumnPlan(coding == Coding.NONE ? Coding.RECODE : coding, bins, true, fill, constant, omits);
    }

    public ColumnPlan withFill(Fill how, String value) {
        return new ColumnPlan(coding, bins, oneHot, how, value, omits);
    }

    public ColumnPlan withOmission() {
        return new ColumnPlan(coding, bins, oneHot, fill, constant, true);
    }
}
