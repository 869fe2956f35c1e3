package dev.weft.exec.interpreter;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.Value;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** One call of a function, as written. */
public final class CallSite {
    private final Unit unit;
    private final UserFunction function;
    private final Operands arguments;
    private final int[] positions;
    private final Span span;
    private @Nullable Callee callee;

    public CallSite(Expr.FunctionCall call, EvaluatorBuilder evaluators) {
        this.unit = evaluators.unit;
        Program program = unit.run.program();
        this.function = program.function(call);
        this.arguments = evaluators.arguments(call);
        this.positions = new int[call.arguments().size()];
        this.span = call.span();
        for (int i = 0; i < positions.length; i++) {
            positions[i] = Callee.position(
                    function, requireNonNull(call.arguments().get(i).name()));
        }
    }

    /** The value of a call within an expression. */
    public static Value first(Value[] results) {
        return results.length == 0 ? BooleanValue.FALSE : results[0];
    }

    public Callee callee() {
        if (callee == null) {
            callee = Callee.of(function, unit);
        }
        return callee;
    }

    Value[] call(SymbolTable table) {
        return callee().call(arguments(table), table.context, span);
    }

    /** For a caller that runs the body itself. Returns the function's symbol table. */
    public SymbolTable open(SymbolTable table) {
        return callee().open(arguments(table), table.context, span);
    }

    private @Nullable Value[] arguments(SymbolTable table) {
        Value[] values = arguments.evaluate(table);
        @Nullable Value[] arranged = new Value[function.parameters().size()];
        for (int i = 0; i < values.length; i++) {
            arranged[positions[i]] = values[i];
        }
        return arranged;
    }
}
