package dev.weft.program;

import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.TernaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Between expressions and the operations that a fused region can hold. */
public final class Operations {
    private Operations() {}

    /** What the node does to its children, or null if it is of another kind. */
    public static @Nullable Operation of(Expr expr) {
        if (expr instanceof Expr.Unary unary) {
            return unary.op();
        }
        if (expr instanceof Expr.Binary binary) {
            return binary.op();
        }
        if (expr instanceof Expr.Aggregate aggregate) {
            return aggregate.aggregation();
        }
        if (expr instanceof Expr.Product product) {
            return product.form();
        }
        return expr instanceof Expr.Select ? TernaryOp.IF_ELSE : null;
    }

    /** Whether it works cell by cell, on a scalar or a matrix. */
    public static boolean isCellWise(Expr expr) {
        return expr instanceof Expr.Unary || expr instanceof Expr.Binary || expr instanceof Expr.Select;
    }

    static Expr apply(Operation operation, List<Expr> operands, Span span) {
        if (operation instanceof UnaryOp op) {
            return new Expr.Unary(op, operands.get(0), span);
        }
        if (operation instanceof BinaryOp op) {
            return new Expr.Binary(op, operands.get(0), operands.get(1), span);
        }
        if (operation instanceof Aggregation aggregation) {
            return new Expr.Aggregate(aggregation, operands.get(0), span);
        }
        return operation instanceof ProductForm form
                ? new Expr.Product(form, operands.get(0), operands.get(1), span)
                : new Expr.Select(operands.get(0), operands.get(1), operands.get(2), span);
    }
}
