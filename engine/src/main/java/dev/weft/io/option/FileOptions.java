package dev.weft.io.option;

import dev.weft.data.BooleanValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.io.file.DataPath;
import dev.weft.io.text.Place;
import dev.weft.runtime.ScriptError;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The settings of one {@code read} or {@code write}, from the script and from a sidecar. */
public final class FileOptions {
    static final int UNKNOWN = -1;

    private final Map<Option, Object> settings = new EnumMap<>(Option.class);
    private boolean hasSidecar;
    private boolean bySystemDs;
    private boolean mayCountLabel;

    /** The {@code nnz} of a sidecar. That of a script is a hint. */
    private long countedCells;

    /** Checks and stores a setting. */
    public FileOptions set(Option option, Value value) {
        Object setting = option.parse(value);
        if (setting != null) {
            settings.put(option, setting);
        }
        return this;
    }

    /** Those that a number may have. */
    public String decimalMarks() {
        return text(Option.DEC, ".,");
    }

    public FileOptions withSidecar(FileOptions sidecar, DataPath location) {
        FileOptions both = new FileOptions();
        both.hasSidecar = true;
        both.countedCells = (Long) sidecar.settings.getOrDefault(Option.NNZ, 0L);
        both.settings.putAll(settings);
        boolean countsLabel =
                sidecar.bySystemDs && sidecar.text(Option.FORMAT, "").equals("libsvm");
        both.mayCountLabel = countsLabel && !has(Option.COLS);
        sidecar.settings.forEach((option, theirs) -> {
            if (countsLabel && option == Option.COLS && has(option) && size(option) == sidecar.size(option) - 1) {
                return;
            }
            Object ours = both.settings.put(option, theirs);
            if (ours != null && !ours.equals(theirs) && option != Option.NNZ && option != Option.DESCRIPTION) {
                throw new ScriptError(
                        "the option " + option.key() + "=" + show(ours) + " contradicts " + location.name()
                                + ", which says " + show(theirs),
                        "drop the option, or correct or delete that sidecar");
            }
        });
        return both;
    }

    private static String show(Object setting) {
        if (setting instanceof Boolean flag) {
            return BooleanValue.of(flag).text();
        }
        return setting instanceof Number ? setting.toString() : Place.quote(setting.toString());
    }

    /** For a sidecar that has the time stamp which SystemDS adds. */
    void markAsBySystemDs() {
        bySystemDs = true;
    }

    /** Whether {@code cols} comes from a libsvm sidecar by SystemDS, which counts the label as well as the features. */
    public boolean mayCountLabel() {
        return mayCountLabel;
    }

    public boolean hasSidecar() {
        return hasSidecar;
    }

    public boolean has(Option option) {
        return settings.containsKey(option);
    }

    public boolean flag(Option option, boolean absent) {
        return (Boolean) settings.getOrDefault(option, absent);
    }

    public String text(Option option, String absent) {
        return (String) settings.getOrDefault(option, absent);
    }

    public ValueType type(Option option, ValueType absent) {
        return (ValueType) settings.getOrDefault(option, absent);
    }

    /** Or {@link #UNKNOWN}. */
    public int size(Option option) {
        return settings.get(option) instanceof Long size ? size.intValue() : UNKNOWN;
    }

    /** Whether an empty field stands for {@link #fillValue}; {@code absent} applies if neither option is set. */
    public boolean fills(boolean absent) {
        return flag(Option.FILL, absent || has(Option.DEFAULT));
    }

    /** That of a file without a byte-order mark. */
    public Charset encoding() {
        return (Charset) settings.getOrDefault(Option.ENCODING, StandardCharsets.UTF_8);
    }

    public double fillValue() {
        return (Double) settings.getOrDefault(Option.DEFAULT, 0.0);
    }

    public Set<?> naStrings() {
        return (Set<?>) settings.getOrDefault(Option.NA_STRINGS, Set.of());
    }

    /** The types of a frame's columns, which are strings unless a schema says otherwise. */
    @SuppressWarnings("unchecked") // Option.parse makes the list.
    public List<ValueType> schema(int cols, DataPath source) {
        List<ValueType> schema =
                (List<ValueType>) settings.getOrDefault(Option.SCHEMA, Collections.nCopies(cols, ValueType.STRING));
        if (schema.size() != cols) {
            throw source.error(
                    "the schema has " + schema.size() + " types for " + cols + " columns",
                    "give one type for each column, and delete any title above the table");
        }
        return schema;
    }

    public int schemaSize() {
        return settings.get(Option.SCHEMA) instanceof List<?> schema ? schema.size() : UNKNOWN;
    }

    /** Fails if a size is set and the file has another. */
    public void checkSize(Option option, long found, DataPath source) {
        if (has(option) && size(option) != found) {
            throw source.error(
                    "the file has " + found + (option == Option.ROWS ? " rows" : " columns") + ", but " + option.key()
                            + " is " + size(option),
                    "check that the file is complete, and correct `" + option.key() + "` in the script or the sidecar");
        }
    }

    /** Fails if a file that lists its cells has fewer than its sidecar counts. */
    public void checkListed(long found, DataPath source) {
        if (found < countedCells) {
            throw source.error(
                    "the file lists " + found + " cells, but its sidecar counts " + countedCells + " non-zeros",
                    "check that the file is complete; if it is, correct or delete `nnz` in "
                            + source.sidecar().name());
        }
    }

    /** The size that a format without one of its own needs. */
    public int requiredSize(Option option, DataPath source) {
        if (!has(option)) {
            throw source.error(
                    "the " + text(Option.FORMAT, "text") + " format needs `rows` and `cols`, and no sidecar gives them",
                    "add rows= and cols=, or name the file's real format, as in format=\"csv\"");
        }
        return size(option);
    }
}
