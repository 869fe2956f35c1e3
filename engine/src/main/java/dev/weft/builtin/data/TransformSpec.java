package dev.weft.builtin.data;

import dev.weft.kernel.frame.ColumnPlan;
import dev.weft.kernel.frame.ColumnPlan.Coding;
import dev.weft.kernel.frame.ColumnPlan.Fill;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The {@code spec} of a transform: which columns are recoded, binned, imputed and so on. */
final class TransformSpec {
    private static final int MAX_BINS = 1 << 20;
    private static final Pattern WHOLE = Pattern.compile("\\d{1,9}(\\.0*)?");
    private static final String FORM =
            "write it as in \"{ids: true, recode: [1], bin: [{id: 2, method: equi-width, numbins: 5}]}\"";
    private static final List<String> KEYS = List.of("ids", "recode", "bin", "dummycode", "impute", "omit");
    private static final List<String> UNSUPPORTED = List.of("hash", "K", "word_embedding", "bag_of_words", "udf");

    private final Map<?, ?> spec;
    private final boolean byNumber;

    TransformSpec(String text) {
        spec = LooseJson.parseObject(text, FORM);
        for (Object key : spec.keySet()) {
            if (UNSUPPORTED.contains(key)) {
                throw new ScriptError("the transform `" + key + "` is not supported", "use recode, dummycode or bin");
            }
            if (!KEYS.contains(key)) {
                throw new ScriptError(
                        "the spec has the unknown key `" + key + "`",
                        Spelling.suggest(key.toString(), KEYS, "use " + String.join(", ", KEYS)));
            }
        }
        byNumber = String.valueOf(spec.get("ids")).equalsIgnoreCase("true");
    }

    /** For each column of a frame, the one of the metadata that describes it: its namesake, if columns go by name. */
    int[] sources(List<String> names, List<String> metaNames) {
        Map<String, Integer> positions = positions(metaNames);
        int[] sources = new int[names.size()];
        for (int c = 0; c < sources.length; c++) {
            sources[c] = byNumber ? c : positions.getOrDefault(names.get(c), c);
        }
        return sources;
    }

    private static Map<String, Integer> positions(List<String> names) {
        Map<String, Integer> positions = new HashMap<>();
        for (int c = 0; c < names.size(); c++) {
            positions.putIfAbsent(names.get(c), c);
        }
        return positions;
    }

    /** One for each of the named columns. */
    List<ColumnPlan> plans(List<String> names) {
        Map<String, Integer> positions = positions(names);
        List<ColumnPlan> plans = new ArrayList<>(Collections.nCopies(names.size(), ColumnPlan.PLAIN));
        for (String step : KEYS.subList(1, KEYS.size())) {
            Object listed = spec.get(step);
            for (Object entry : listed instanceof List<?> list ? list : listed == null ? List.of() : List.of(listed)) {
                int col = column(entry, positions, names.size());
                plans.set(col, extend(plans.get(col), step, entry, names.get(col)));
            }
        }
        return plans;
    }

    private int column(Object entry, Map<String, Integer> positions, int cols) {
        String name = entry instanceof Map<?, ?> ? setting(entry, byNumber ? "id" : "name") : entry.toString();
        if (byNumber) {
            return whole(name, cols, "the number of a column") - 1;
        }
        Integer position = positions.get(name);
        if (position == null) {
            throw new ScriptError(
                    "the spec names the column `" + name + "`, which does not exist",
                    Spelling.suggest(
                            name,
                            positions.keySet(),
                            "read the file with header=TRUE, or add `ids: true` to go by number"));
        }
        return position;
    }

    private ColumnPlan extend(ColumnPlan plan, String step, Object entry, String name) {
        return switch (step) {
            case "recode" -> plan.withCoding(Coding.RECODE, 0);
            case "bin" -> {
                if (plan.coding() != Coding.NONE) {
                    throw new ScriptError(
                            "the spec bins column " + name + ", which it already recodes or bins",
                            "keep one of the two");
                }
                yield plan.withCoding(binning(entry), whole(setting(entry, "numbins"), MAX_BINS, "numbins"));
            }
            case "dummycode" -> plan.withOneHot();
            case "impute" -> {
                Fill fill = imputation(entry);
                if (fill == Fill.MEAN && plan.coding() == Coding.RECODE) {
                    throw new ScriptError(
                            "column " + name + " is recoded, so it has no mean",
                            "impute it with global_mode or constant");
                }
                yield plan.withFill(fill, fill == Fill.CONSTANT ? setting(entry, "value") : "");
            }
            default -> plan.withOmission();
        };
    }

    private static Coding binning(Object entry) {
        String method = setting(entry, "method");
        return switch (method.toLowerCase(Locale.ROOT)) {
            case "equi-width" -> Coding.EQUAL_WIDTH;
            case "equi-height", "equi-height-approx" -> Coding.EQUAL_HEIGHT;
            default -> throw new ScriptError("`" + method + "` is not a way to bin", "use equi-width or equi-height");
        };
    }

    private static Fill imputation(Object entry) {
        String method = setting(entry, "method");
        return switch (method.toLowerCase(Locale.ROOT)) {
            case "global_mean" -> Fill.MEAN;
            case "global_mode" -> Fill.MODE;
            case "constant" -> Fill.CONSTANT;
            default ->
                throw new ScriptError(
                        "`" + method + "` is not a way to impute", "use global_mean, global_mode or constant");
        };
    }

    private static String setting(Object entry, String key) {
        if (entry instanceof Map<?, ?> settings && settings.get(key) instanceof String text) {
            return text;
        }
        throw new ScriptError("the spec's entry " + entry + " lacks `" + key + "`", FORM);
    }

    private static int whole(String text, int most, String what) {
        int number = WHOLE.matcher(text).matches() ? (int) Double.parseDouble(text) : 0;
        if (number < 1 || number > most) {
            throw new ScriptError("the spec has `" + text + "` as " + what, "give a whole number from 1 to " + most);
        }
        return number;
    }
}
