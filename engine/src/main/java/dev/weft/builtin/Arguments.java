package dev.weft.builtin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, by position as written and by name. Of values when it runs, of facts before. */
public abstract class Arguments<T> {
    private final List<? extends @Nullable String> names;
    private final List<T> values;

    Arguments(List<? extends @Nullable String> names, List<T> values) {
        this.names = names;
        this.values = values;
    }

    public final int size() {
        return values.size();
    }

    public final T get(int position) {
        return values.get(position);
    }

    /** In the order written. */
    public final List<T> all() {
        return values;
    }

    public final @Nullable String name(int position) {
        return names.get(position);
    }

    public final boolean has(String parameter) {
        return find(parameter) != null;
    }

    /** Null if the script left it out. */
    public final @Nullable T find(String parameter) {
        int position = names.indexOf(parameter);
        return position < 0 ? null : values.get(position);
    }
}
