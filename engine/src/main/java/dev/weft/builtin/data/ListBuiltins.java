package dev.weft.builtin.data;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Casts;
import dev.weft.builtin.Effect;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists, and calls whose arguments come in one. */
public final class ListBuiltins implements BuiltinFamily {
    /** No script spells it: the binder puts the name of a function of the embedding program first. */
    public static final String HOST_CALL = "%host";

    @Override
    public List<String> names() {
        return List.of("list", "as.list", "remove", "eval", "evalList", HOST_CALL);
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "list" ->
                builtin.takesAtLeast(0, "...")
                        .about("A list whose entries all have names, or none has.")
                        .yields(arguments -> Facts.list(arguments.size()))
                        .runs(call -> listOf(call, 0));
            case "as.list" ->
                builtin.takes("x")
                        .about("Unwraps a list that is the only entry of another.")
                        .yields(Facts.list(Fact.UNKNOWN))
                        .runs(ListBuiltins::unwrap);
            case "remove" ->
                builtin.takes("x", "position")
                        .about("`[rest, taken]`: the list without an entry, and a list of that entry.")
                        .results(2)
                        .yields(Facts.list(Fact.UNKNOWN))
                        .runs(ListBuiltins::remove);
            case "eval" ->
                builtin.takesAtLeast(1, "name, ...")
                        .about(
                                "Calls a function of the script or the library by name, and gives its first result as a matrix. A single list is spread into arguments.")
                        .effect(Effect.CALLS)
                        .yields(Fact.MATRIX)
                        .runs(ListBuiltins::firstResult);
            case "evalList" ->
                builtin.takesAtLeast(1, "name, ...")
                        .about("As `eval`, but gives all results in a named list.")
                        .effect(Effect.CALLS)
                        .yields(Facts.list(Fact.UNKNOWN))
                        .runs(ListBuiltins::results);
            case HOST_CALL ->
                builtin.takesAtLeast(0, "...")
                        .effect(Effect.CALLS_HOST)
                        .runs(call -> call.context()
                                .callHost(
                                        ((Scalar) call.get(0)).text(),
                                        call.all().subList(1, call.size())));
            default -> null;
        };
    }

    /** The arguments from a position on. */
    private static ListValue listOf(Invocation call, int first) {
        List<String> names = new ArrayList<>();
        for (int i = first; i < call.size(); i++) {
            String name = call.name(i);
            if (name != null) {
                names.add(name);
            }
        }
        if (!names.isEmpty() && names.size() != call.size() - first) {
            throw new ScriptError(
                    call.builtin() + " got some values with a name and some without", "name all of them or none");
        }
        return new ListValue(call.all().subList(first, call.size()), names);
    }

    private static ListValue list(Invocation call) {
        if (call.value("x") instanceof ListValue list) {
            return list;
        }
        throw call.wrongType("x", "a list", "make one with list(...)");
    }

    private static Value unwrap(Invocation call) {
        ListValue list = list(call);
        return list.size() == 1 && list.entries().get(0) instanceof ListValue inner ? inner : list;
    }

    private static Value remove(Invocation call) {
        ListValue list = list(call);
        Scalar position = call.scalar("position");
        long index = position instanceof StringValue name ? list.names().indexOf(name.text()) : position.asLong() - 1;
        if (index < 0 || index >= list.size()) {
            throw new ScriptError(
                    "remove finds no entry " + position.text() + " in " + list.describe(),
                    "give an index from 1 to length(x), or one of the list's names");
        }
        return ListValue.of(List.of(list.without((int) index), list.slice((int) index, 1)));
    }

    private static Value firstResult(Invocation call) {
        List<Value> results = results(call).entries();
        // A call for its effects alone still has to be assigned to something.
        return results.isEmpty() ? Matrix.zeros(0, 0) : Casts.toMatrix(results.get(0), call.workspace());
    }

    private static ListValue results(Invocation call) {
        if (!(call.get(0) instanceof StringValue name)) {
            throw new ScriptError(
                    call.builtin() + " needs a function's name first, but got "
                            + call.get(0).describe(),
                    "pass the name as a string");
        }
        boolean spreads = call.size() == 2 && call.name(1) == null;
        ListValue arguments = spreads && call.get(1) instanceof ListValue list ? list : listOf(call, 1);
        return call.context().callFunction(name.text(), arguments, call.span());
    }
}
