package dev.weft.builtin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some built-ins that belong together. A module brings its own as a {@link java.util.ServiceLoader service} of this type.
 *
 * <p>Names and declarations are apart because linking a lambda is slow: a run pays only for the built-ins that it uses.
 */
public interface BuiltinFamily {
    /** One entry for each built-in: its name, and any aliases after it, as in {@code "inv/inverse"}. */
    List<String> names();

    /** Finishes the declaration of one of those built-ins, by its {@link Builtin.Builder#name name}. Null for any other. */
    @Nullable
    Builtin declare(Builtin.Builder builtin);
}
