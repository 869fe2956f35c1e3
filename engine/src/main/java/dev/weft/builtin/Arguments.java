package dev.weft.builtin;

import dev.weft.program.Argument;
import dev.weft.program.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, by position as written and by name. Of values when it runs, of facts before. */
public class Arguments<T> {
    private final List<? extends @Nullable String> names;
    private final List<T> values;

    public Arguments(List<? extends @Nullable String> names, List<T> values) {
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

    /** Null if the script left it out. */
    public final @Nullable T find(String parameter) {
        int position = names.indexOf(parameter);
        return position < 0 ? null : values.get(position);
    }

    /** What stands for each argument of a call. */
    public static <T> Arguments<T> of(Expr.Call call, Function<Expr, T> meaning) {
        List<@Nullable String> names = new ArrayList<>();
        List<T> values = new ArrayList<>();
        for (Argument argument : call.arguments()) {
            names.add(argument.name());
            values.add(meaning.apply(argument.value()));
        }
        return new Arguments<>(names, values);
    }
}
