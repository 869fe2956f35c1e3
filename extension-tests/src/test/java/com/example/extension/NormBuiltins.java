package com.example.extension;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Effect;
import dev.weft.builtin.Invocation;
import dev.weft.data.DoubleValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A module's built-ins. */
public final class NormBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of("entryNorm/lpNorm", "traced");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "entryNorm" ->
                builtin.takes("x", "p?")
                        .about("The p-norm of all cells; by default p is 2.")
                        .yields(Fact.DOUBLE)
                        .runs(NormBuiltins::norm);
            case "traced" ->
                builtin.takes("x")
                        .about("Prints a scalar, and gives it back.")
                        .effect(Effect.PRINTS)
                        .runs(call -> {
                            call.context().print(call.text("x"));
                            return call.value("x");
                        });
            default -> null;
        };
    }

    private static Value norm(Invocation call) {
        Matrix x = call.matrix("x");
        double p = call.number("p", 2);
        double sum = 0;
        for (int row = 0; row < x.rows(); row++) {
            call.workspace().poll();
            for (int col = 0; col < x.cols(); col++) {
                sum += Math.pow(Math.abs(x.get(row, col)), p);
            }
        }
        return new DoubleValue(Math.pow(sum, 1 / p));
    }
}
