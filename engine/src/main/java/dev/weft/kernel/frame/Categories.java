package dev.weft.kernel.frame;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Numbers the values of a column by their first appearance. NaN is a value like any other, unless gaps are filled. */
final class Categories extends Codebook {
    private final List<String> labels = new ArrayList<>();
    /** For each type of column that has been encoded, the code of each key. */
    private final Map<ValueType, Map<Object, Integer>> codesByType = new ConcurrentHashMap<>();

    private double fillCode = Double.NaN;

    Categories(ColumnPlan plan) {
        super(plan);
    }

    @Override
    double[] learn(Frame frame, int col) {
        Map<Object, Integer> known = new HashMap<>();
        double[] codes = new double[frame.rows()];
        for (int r = 0; r < codes.length; r++) {
            Object key = key(frame.get(r, col));
            Integer code = key == null ? null : known.get(key);
            if (key != null && code == null) {
                code = known.size() + 1;
                known.put(key, code);
                labels.add(key.toString());
            }
            codes[r] = code == null ? Double.NaN : code;
        }
        if (plan.fill() == ColumnPlan.Fill.CONSTANT) {
            ValueType type = frame.schema().get(col);
            Integer code = known.get(key(plan.constant(), type));
            if (code == null) {
                labels.add(plan.constant());
            }
            fillCode = code == null ? labels.size() : code;
        } else if (plan.fill() == ColumnPlan.Fill.MODE) {
            fillCode = Quantities.mode(codes);
        }
        return Quantities.filled(codes, fillCode);
    }

    @Override
    double[] encode(Frame frame, int col) {
        Map<Object, Integer> known = codesByType.computeIfAbsent(frame.schema().get(col), this::codesOfKeys);
        double[] codes = new double[frame.rows()];
        for (int r = 0; r < codes.length; r++) {
            Object key = key(frame.get(r, col));
            Integer code = key == null ? null : known.get(key);
            codes[r] = code == null ? fillCode : code;
        }
        return codes;
    }

    private Map<Object, Integer> codesOfKeys(ValueType type) {
        Map<Object, Integer> known = new HashMap<>();
        for (int i = 0; i < labels.size(); i++) {
            known.putIfAbsent(key(labels.get(i), type), i + 1);
        }
        return known;
    }

    /** Null for a gap. Whole numbers are the same key as ints and as doubles. */
    private @Nullable Object key(@Nullable Scalar cell) {
        if (cell instanceof DoubleValue number) {
            return Double.isNaN(number.value()) && plan.fill() != ColumnPlan.Fill.NONE ? null : key(number.value());
        }
        if (cell == null || cell instanceof IntValue) {
            return cell == null ? null : (Object) cell.asLong();
        }
        if (cell instanceof BooleanValue) {
            return cell.asBoolean();
        }
        return cell.text().isEmpty() ? null : cell.text();
    }

    private static Object key(double number) {
        return number == (long) number && Math.abs(number) < 0x1p63 ? (Object) (long) number : (Object) number;
    }

    /** The key of the cell that a label stands for in a column of some type. */
    private static Object key(String label, ValueType type) {
        if (type == ValueType.STRING) {
            return label;
        }
        try {
            if (type == ValueType.BOOLEAN) {
                return Frames.number(new StringValue(label)) != 0;
            }
            Scalar number = new StringValue(label).parse();
            return number instanceof IntValue ? (Object) number.asLong() : key(number.asDouble());
        } catch (ScriptError matchesNoCell) {
            return label;
        }
    }

    @Override
    int codes() {
        return labels.size();
    }

    @Override
    String meaning(int code) {
        return labels.get(code - 1);
    }

    @Override
    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        for (String label : labels) {
            entries.add(new Entry(label, String.valueOf(entries.size() + 1)));
        }
        if (plan.fill() == ColumnPlan.Fill.MODE) {
            entries.add(new Entry(Double.isNaN(fillCode) ? "" : meaning((int) fillCode), FILL));
        }
        return entries;
    }

    /** The entries may come in any order. */
    @Override
    void restore(List<Entry> entries, @Nullable String fill) {
        String[] byCode = new String[entries.size()];
        for (Entry entry : entries) {
            double code = numberIn(entry.right());
            if (code != (int) code || code < 1 || code > byCode.length || byCode[(int) code - 1] != null) {
                throw unfit("does not number its values from 1 to " + byCode.length);
            }
            byCode[(int) code - 1] = entry.left();
        }
        labels.addAll(Arrays.asList(byCode));
        if (fill != null) {
            int index = labels.indexOf(fill);
            for (int i = 0; index < 0 && i < labels.size(); i++) {
                index = key(labels.get(i), ValueType.DOUBLE).equals(key(fill, ValueType.DOUBLE)) ? i : -1;
            }
            fillCode = index < 0 ? Double.NaN : index + 1;
        }
    }
}
