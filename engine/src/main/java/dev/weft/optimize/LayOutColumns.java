package dev.weft.optimize;

import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A loop that takes column after column of a matrix that it does not change may lay the matrix out by columns, once. */
final class LayOutColumns implements UnaryOperator<Expr> {
    private final List<Set<String>> loops;
    private final Map<String, Fact> inputs;

    LayOutColumns(Scope scope, Map<String, Fact> inputs) {
        this.loops = scope.loops();
        this.inputs = inputs;
    }

    @Override
    public Expr apply(Expr expr) {
        if (expr instanceof Expr.Index index
                && index.target() instanceof Expr.Variable variable
                && index.subscripts().cols().isSingle()
                && !index.subscripts().rows().isSingle()) {
            Fact matrix = inputs.getOrDefault(variable.name(), Fact.ANY);
            int depth = HoistInvariants.depthOf(variable.name(), loops);
            if (matrix.isMatrix() && matrix.rows() != 1 && matrix.cols() != 1 && depth < loops.size()) {
                return new Expr.Planned(new Instruction.ColumnSlice(depth), List.of(expr), expr.span());
            }
        }
        return expr;
    }
}
