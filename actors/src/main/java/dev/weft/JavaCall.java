package dev.weft;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.exec.run.HostFunction;
import dev.weft.runtime.ScriptError;
import java.util.List;

/** Calls a host's function with copies, since the engine reuses its buffers and the host may keep what it sees. */
record JavaCall(String name, JavaFunction function) implements HostFunction {
    @Override
    public Value call(List<Value> arguments) {
        List<DmlValue> copies = arguments.stream()
                .map(argument -> DmlValue.wrap(copy(argument)))
                .toList();
        DmlValue result;
        try {
            result = requireNonNull(function.call(copies), "it returned null");
        } catch (Exception | StackOverflowError | AssertionError e) {
            throw new ScriptError(
                    "the Java function " + name + " failed: " + e, "check its arguments, or see the cause", e);
        }
        return copy(result.value);
    }

    private static Value copy(Value value) {
        if (value instanceof ListValue list) {
            return new ListValue(list.entries().stream().map(JavaCall::copy).toList(), list.names());
        }
        return value instanceof Grid grid ? grid.copy() : value;
    }
}
