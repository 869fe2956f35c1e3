package dev.weft.exec.interpreter;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Value;
import dev.weft.exec.step.SymbolTable;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** One call of a function, as written. */
final class CallSite {
    private final UserFunction function;
    private final Operands arguments;
    private final int[] positions;
    private final Span span;
    private @Nullable Callee callee;

    CallSite(Expr.FunctionCall call, EvaluatorBuilder evaluators, Program program) {
        this.function = program.function(call);
        this.arguments = evaluators.arguments(call);
        this.positions = new int[call.arguments().size()];
        this.span = call.span();
        for (int i = 0; i < positions.length; i++) {
            positions[i] = Callee.position(
                    function, requireNonNull(call.arguments().get(i).name()));
        }
    }

    Value[] call(SymbolTable table) {
        if (callee == null) {
            callee = Callee.of(function, table.unit);
        }
        Value[] values = arguments.evaluate(table);
        @Nullable Value[] arranged = new Value[function.parameters().size()];
        for (int i = 0; i < values.length; i++) {
            arranged[positions[i]] = values[i];
        }
        return callee.call(arranged, table.context, span);
    }
}
