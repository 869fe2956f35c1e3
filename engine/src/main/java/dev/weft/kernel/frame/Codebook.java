package dev.weft.kernel.frame;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.weft.data.Frame;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What encoding has learnt of one column. A column of the metadata frame holds it as cells of the form {@code a·b}. */
abstract sealed class Codebook permits Categories, Quantities {
    static final String JOINT = "\u00b7";

    /** Ends the cell that holds the value for gaps. */
    static final String FILL = "fill";

    /** The halves of a cell of metadata. The left one may hold any text. */
    record Entry(String left, String right) {}

    final ColumnPlan plan;

    Codebook(ColumnPlan plan) {
        this.plan = plan;
    }

    static Codebook blank(ColumnPlan plan) {
        return plan.coding() == ColumnPlan.Coding.RECODE ? new Categories(plan) : new Quantities(plan);
    }

    /** Learns from a column, and returns what {@link #encode} would. */
    abstract double[] learn(Frame frame, int col);

    /** A number for each row, which is NaN for a gap or an unseen value. */
    abstract double[] encode(Frame frame, int col);

    /** The highest code, or 0 if the column is not coded. */
    abstract int codes();

    /** What a code from 1 to {@link #codes} stands for. */
    abstract String meaning(int code);

    abstract List<Entry> entries();

    /** Takes the entries that stand for codes, and the value for gaps if there is one. */
    abstract void restore(List<Entry> entries, @Nullable String fill);

    /** How many columns of the matrix this one becomes. */
    final int width() {
        return plan.oneHot() ? codes() : 1;
    }

    /** Returns this book, which any thread may then use. */
    final Codebook restore(Frame meta, int col) {
        List<Entry> entries = new ArrayList<>();
        String fill = plan.fill() == ColumnPlan.Fill.CONSTANT ? plan.constant() : null;
        for (int r = 0; r < meta.rows(); r++) {
            Scalar cell = meta.get(r, col);
            if (cell != null && !cell.text().isEmpty()) {
                int joint = cell.text().lastIndexOf(JOINT);
                if (joint < 0) {
                    throw unfit("holds \"" + cell.text() + "\"");
                }
                Entry entry =
                        new Entry(cell.text().substring(0, joint), cell.text().substring(joint + 1));
                if (!entry.right().equals(FILL)) {
                    entries.add(entry);
                } else if (fill == null) {
                    fill = entry.left();
                }
            }
        }
        boolean fills = plan.fill() != ColumnPlan.Fill.NONE;
        if (fills && fill == null) {
            throw unfit("has no value to impute");
        }
        restore(entries, fills ? fill : null);
        return this;
    }

    static double numberIn(String half) {
        try {
            return JavaDoubleParser.parseDouble(half);
        } catch (NumberFormatException e) {
            throw unfit("has \"" + half + "\" where a number belongs");
        }
    }

    static ScriptError unfit(String symptom) {
        return new ScriptError("`meta` " + symptom, "pass the frame that transformencode made with the same spec");
    }

    /** Null, the empty string, or NaN. */
    static boolean isGap(@Nullable Scalar cell) {
        return cell == null
                || (cell instanceof StringValue string ? string.text().isEmpty() : Double.isNaN(cell.asDouble()));
    }
}
