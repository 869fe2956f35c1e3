package dev.weft.builtin;

import dev.weft.data.ValueType;
import dev.weft.program.Expr;
import org.jspecify.annotations.Nullable;

/** The built-ins that give a value another type, so that a pass need not know them by name. */
public enum Cast {
    SCALAR("as.scalar", ValueType.SCALAR),
    MATRIX("as.matrix", ValueType.MATRIX),
    FRAME("as.frame", ValueType.FRAME),
    LIST("as.list", ValueType.LIST),
    INT("as.integer", ValueType.INT),
    DOUBLE("as.double", ValueType.DOUBLE),
    BOOLEAN("as.logical", ValueType.BOOLEAN);

    public final String builtin;
    public final ValueType target;

    Cast(String builtin, ValueType target) {
        this.builtin = builtin;
        this.target = target;
    }

    /** The one that a bound expression calls, or null. */
    public static @Nullable Cast of(Expr expr) {
        if (expr instanceof Expr.BuiltinCall call) {
            for (Cast cast : values()) {
                if (cast.builtin.equals(call.name())) {
                    return cast;
                }
            }
        }
        return null;
    }
}
