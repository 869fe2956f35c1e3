package dev.weft.syntax;

import dev.weft.data.ValueType;
import dev.weft.runtime.ScriptError;
import dev.weft.syntax.DmlParser.TypeContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types that a function may declare. */
public final class TypeNames {
    static final String ADVICE =
            "the types are int, double, boolean, string, matrix[double], frame[unknown] and list[unknown]";

    private TypeNames() {}

    public static ValueType read(TypeContext type, Tokens tokens) {
        ValueType element =
                type.VALUE_TYPE() == null ? null : element(type.VALUE_TYPE().getText());
        if (element != null && type.NAME() == null) {
            return element;
        }
        ValueType container = element == null ? null : container(type.NAME().getText(), element);
        if (type.NAME() != null && type.NAME().getText().equalsIgnoreCase("tensor")) {
            throw new ScriptError("tensors are not supported", ADVICE).at(tokens.span(type));
        }
        if (container == null) {
            throw new ScriptError("`" + type.getText() + "` is not a type", ADVICE).at(tokens.span(type));
        }
        return container;
    }

    private static ValueType element(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "int", "integer" -> ValueType.INT;
            case "double" -> ValueType.DOUBLE;
            case "boolean" -> ValueType.BOOLEAN;
            case "string" -> ValueType.STRING;
            default -> ValueType.ANY;
        };
    }

    private static @Nullable ValueType container(String word, ValueType element) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "scalar" -> element == ValueType.ANY ? ValueType.SCALAR : element;
            case "matrix" -> ValueType.MATRIX;
            case "frame" -> ValueType.FRAME;
            case "list" -> ValueType.LIST;
            default -> null;
        };
    }
}
