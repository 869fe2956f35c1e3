package dev.weft.exec;

import dev.weft.kernel.FusedKernel;
import dev.weft.program.Expr;
import dev.weft.program.Operator;

/** The executable nodes of the operators that the optimiser makes. */
final class PlannedNodes {
    private PlannedNodes() {}

    static Node build(Expr.Planned expr, NodeBuilder nodes, Unit unit) {
        Operator operator = expr.operator();
        if (operator instanceof Operator.Fused fused) {
            FusedKernel kernel = new FusedKernel(fused.chain());
            return nodes.operands(expr.inputs()).into(expr.span(), (values, table) -> kernel.run(values, table.workspace));
        }
        if (operator instanceof Operator.Convert convert) {
            return nodes.operands(expr.inputs())
                    .into(expr.span(), (values, table) -> Callee.convert(values[0], convert.type(), convert.role()));
        }
        throw new IllegalStateException(operator.label());
    }
}
