package dev.weft.io.option;

import dev.weft.data.ValueType;
import dev.weft.runtime.ScriptError;
import java.util.Locale;

/** The names that a frame's column types have in schemas and in text. */
public final class ColumnTypes {
    private ColumnTypes() {}

    public static String name(ValueType type) {
        return switch (type) {
            case DOUBLE -> "FP64";
            case INT -> "INT64";
            case BOOLEAN -> "BOOLEAN";
            default -> "STRING";
        };
    }

    /** Takes any letter case. The narrower types of SystemDS become the type that holds them. */
    public static ValueType parse(String name) {
        return switch (name.strip().toUpperCase(Locale.ROOT)) {
            case "DOUBLE", "FP64", "FP32" -> ValueType.DOUBLE;
            case "INT", "INTEGER", "INT64", "INT32", "UINT8" -> ValueType.INT;
            case "BOOLEAN" -> ValueType.BOOLEAN;
            case "STRING", "CHARACTER" -> ValueType.STRING;
            default ->
                throw new ScriptError("\"" + name + "\" is not a type of cell", "use string, double, int or boolean");
        };
    }
}
