package dev.weft.kernel.frame;

import dev.weft.data.Frame;
import dev.weft.data.StringValue;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of numbers, whose gaps may be filled and whose values may then go into bins. */
final class Quantities extends Codebook {
    private double fill = Double.NaN;
    private double lowest;

    /** The upper edge of each bin, which belongs to it. */
    private double[] edges = {};

    Quantities(ColumnPlan plan) {
        super(plan);
    }

    @Override
    double[] learn(Frame frame, int col) {
        double[] values = parse(frame, col);
        fill = switch (plan.fill()) {
            case NONE -> Double.NaN;
            case MEAN -> mean(values);
            case MODE -> mode(values);
            case CONSTANT -> Frames.number(new StringValue(plan.constant()));
        };
        filled(values, fill);
        if (plan.coding() != ColumnPlan.Coding.NONE) {
            cut(present(values));
        }
        return binned(values);
    }

    @Override
    double[] encode(Frame frame, int col) {
        return binned(filled(parse(frame, col), fill));
    }

    private static double[] parse(Frame frame, int col) {
        String advice = "list the column under recode or dummycode, or read the file with naStrings= or a schema";
        return Arrays.copyOf(FrameConversions.numbers(frame, col, advice), frame.rows());
    }

    /** In place. */
    static double[] filled(double[] values, double fill) {
        for (int r = 0; r < values.length && !Double.isNaN(fill); r++) {
            values[r] = Double.isNaN(values[r]) ? fill : values[r];
        }
        return values;
    }

    private static double[] present(double[] values) {
        double[] present = new double[values.length];
        int count = 0;
        for (double value : values) {
            present[count] = value;
            count += Double.isNaN(value) ? 0 : 1;
        }
        return Arrays.copyOf(present, count);
    }

    private static double mean(double[] values) {
        return Arrays.stream(present(values)).average().orElse(Double.NaN);
    }

    /** The commonest value; of several, the least. */
    static double mode(double[] values) {
        double[] sorted = present(values);
        Arrays.sort(sorted);
        double mode = Double.NaN;
        for (int start = 0, end = 0, most = 0; start < sorted.length; start = end) {
            while (end < sorted.length && sorted[end] == sorted[start]) {
                end++;
            }
            if (end - start > most) {
                most = end - start;
                mode = sorted[start];
            }
        }
        return mode;
    }

    private void cut(double[] values) {
        if (values.length == 0) {
            return;
        }
        lowest = values[0];
        double highest = values[0];
        for (double value : values) {
            lowest = Math.min(lowest, value);
            highest = Math.max(highest, value);
        }
        boolean byWidth = plan.coding() == ColumnPlan.Coding.EQUAL_WIDTH;
        if (byWidth && !Double.isFinite(highest - lowest)) {
            throw new ScriptError("bins of equal width cannot span an infinite range", "use the method equi-height");
        }
        if (!byWidth) {
            Arrays.sort(values);
        }
        int bins = byWidth && lowest == highest ? 1 : plan.bins();
        edges = new double[bins];
        for (int i = 1; i < bins; i++) {
            edges[i - 1] = byWidth
                    ? lowest + i * (highest - lowest) / bins
                    : values[(int) (((long) values.length * i - 1) / bins)];
        }
        edges[bins - 1] = highest;
    }

    /** In place. A value beyond the edges goes into the nearest bin. */
    private double[] binned(double[] values) {
        for (int r = 0; r < values.length && plan.coding() != ColumnPlan.Coding.NONE; r++) {
            if (Double.isNaN(values[r]) || edges.length == 0) {
                values[r] = Double.NaN;
            } else {
                values[r] =
                        plan.coding() == ColumnPlan.Coding.EQUAL_WIDTH ? binByShare(values[r]) : binBySearch(values[r]);
            }
        }
        return values;
    }

    /** Rounds as SystemDS does, so that a value on an edge falls on the same side. */
    private int binByShare(double value) {
        double share = (value - lowest) / (edges[edges.length - 1] - lowest);
        return Math.max(1, Math.min(edges.length, (int) Math.ceil(share * edges.length)));
    }

    private int binBySearch(double value) {
        int first = 0;
        for (int last = edges.length - 1; first < last; ) {
            int middle = (first + last) >>> 1;
            if (value <= edges[middle]) {
                last = middle;
            } else {
                first = middle + 1;
            }
        }
        return first + 1;
    }

    @Override
    int codes() {
        return edges.length;
    }

    private double lowerEdge(int code) {
        return code == 1 ? lowest : edges[code - 2];
    }

    /** The middle of the bin. */
    @Override
    String meaning(int code) {
        return String.valueOf(lowerEdge(code) / 2 + edges[code - 1] / 2);
    }

    @Override
    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        for (int code = 1; code <= edges.length; code++) {
            entries.add(new Entry(String.valueOf(lowerEdge(code)), String.valueOf(edges[code - 1])));
        }
        if (plan.fill() == ColumnPlan.Fill.MEAN || plan.fill() == ColumnPlan.Fill.MODE) {
            entries.add(new Entry(String.valueOf(fill), FILL));
        }
        return entries;
    }

    @Override
    void restore(List<Entry> entries, @Nullable String fillText) {
        fill = fillText == null ? Double.NaN : Frames.number(new StringValue(fillText));
        edges = new double[plan.coding() == ColumnPlan.Coding.NONE ? 0 : entries.size()];
        for (int i = 0; i < edges.length; i++) {
            double lower = numberIn(entries.get(i).left());
            edges[i] = numberIn(entries.get(i).right());
            lowest = i == 0 ? lower : lowest;
            if (!(edges[i] >= lowerEdge(i + 1))) {
                throw unfit("has bins that are out of order");
            }
        }
    }
}
