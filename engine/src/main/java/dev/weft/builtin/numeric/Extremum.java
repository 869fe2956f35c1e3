package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.runtime.ScriptError;

/**
 * {@code min} or {@code max}: of one argument an aggregate, of two an operator. Of more it repeats no vector, so it
 * is a chain of operators only once the shapes are known to agree.
 */
record Extremum(BinaryOp op, Aggregation.Statistic statistic)
        implements Builtin.Lowering, Builtin.Refinement, Builtin.ShapeRule, Builtin.Implementation {

    Builtin declare(Builtin.Builder builtin) {
        return builtin.takesAtLeast(1, "x, ...")
                .about("Of one matrix, the extreme cell. Of several arguments, the extreme cell by cell.")
                .lowering(this)
                .refinement(this)
                .yields(this)
                .runs(this);
    }

    @Override
    public Expr lower(Expr.BuiltinCall call) {
        for (Argument argument : call.arguments()) {
            if (argument.name() != null) {
                throw new ScriptError(
                        op.symbol() + " has no parameter `" + argument.name() + "`",
                        "pass its arguments by position; rowMins, colMaxs and their relatives work along one side");
            }
        }
        if (call.arguments().size() == 1) {
            Aggregation ofAll = new Aggregation(statistic, Aggregation.Axis.ALL);
            return new Expr.Aggregate(ofAll, call.arguments().get(0).value(), call.span());
        }
        return call.arguments().size() == 2 ? chain(call) : call;
    }

    @Override
    public Expr refine(Expr.BuiltinCall call, Facts arguments) {
        Fact first = null;
        for (int i = 0; i < arguments.size(); i++) {
            Fact next = arguments.get(i);
            if (next.type().isScalar()) {
                continue;
            }
            if (first != null && !(first.hasShape() && first.rows() == next.rows() && first.cols() == next.cols())) {
                return call;
            }
            first = next;
        }
        return chain(call);
    }

    private Expr chain(Expr.BuiltinCall call) {
        Expr result = call.arguments().get(0).value();
        for (int i = 1; i < call.arguments().size(); i++) {
            result = new Expr.Binary(op, result, call.arguments().get(i).value(), call.span());
        }
        return result;
    }

    @Override
    public Fact of(Facts arguments) {
        ValueType type = arguments.get(0).type();
        for (int i = 0; i < arguments.size(); i++) {
            Fact next = arguments.get(i);
            if (next.isMatrix()) {
                return Fact.matrix(next.rows(), next.cols());
            }
            if (i > 0) {
                type = type.isScalar() && next.type().isScalar() ? op.resultType(type, next.type()) : ValueType.ANY;
            }
        }
        return Fact.of(type);
    }

    @Override
    public Value call(Invocation call) {
        Value result = call.get(0);
        for (int i = 1; i < call.size(); i++) {
            if (result instanceof Matrix left
                    && call.get(i) instanceof Matrix right
                    && (left.rows() != right.rows() || left.cols() != right.cols())) {
                throw call.mismatch(
                        left,
                        right,
                        "give all its matrices one shape, or nest calls of two arguments, which repeat vectors");
            }
            result = Cells.binary(op, result, call.get(i), call.workspace());
        }
        return result;
    }
}
