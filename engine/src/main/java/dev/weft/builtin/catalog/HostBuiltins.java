package dev.weft.builtin.catalog;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.Effect;
import dev.weft.data.Scalar;
import java.util.List;

/** The call of a function of the embedding program. No script spells it: the binder puts the function's name first. */
final class HostBuiltins {
    private HostBuiltins() {}

    static Builtin declare() {
        return new Builtin.Builder(Builtins.HOST_CALL, List.of(), new String[] {"..."})
                .effect(Effect.CALLS_HOST)
                .runs(call -> call.context()
                        .callHost(
                                ((Scalar) call.all().get(0)).text(), call.all().subList(1, call.size())));
    }
}
