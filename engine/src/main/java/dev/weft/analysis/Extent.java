package dev.weft.analysis;

import dev.weft.data.ValueType;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import org.jspecify.annotations.Nullable;

/** The sizes that a script can ask for without reading a cell. */
public enum Extent {
    ROWS,
    COLS,
    LENGTH;

    /** What a call asks for, or null if it is none of {@code nrow}, {@code ncol} and {@code length}. */
    public static @Nullable Extent of(Expr.BuiltinCall call) {
        return switch (call.name()) {
            case "nrow" -> ROWS;
            case "ncol" -> COLS;
            case "length" -> LENGTH;
            default -> null;
        };
    }

    /** This size of a grid or the length of a list, or {@link Fact#UNKNOWN}. */
    public long in(Fact fact) {
        if (fact.type() == ValueType.LIST) {
            return this == LENGTH ? fact.rows() : Fact.UNKNOWN;
        }
        return switch (this) {
            case ROWS -> fact.rows();
            case COLS -> fact.cols();
            case LENGTH -> fact.hasShape() ? fact.rows() * fact.cols() : Fact.UNKNOWN;
        };
    }
}
