package dev.weft.kernel.graph;

import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.TernaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One node of a plan: how a value is computed, and what is known of it. Two operators are equal only if they are one. */
public final class Operator {
    /** Null if the value comes from outside any region, as that of a variable or a call does. */
    public final @Nullable Operation operation;

    public final List<Operator> operands;
    public final Fact fact;

    /** Where its errors belong. */
    public final @Nullable Span span;

    public Operator(@Nullable Operation operation, List<Operator> operands, Fact fact, @Nullable Span span) {
        this.operation = operation;
        this.operands = operands;
        this.fact = fact;
        this.span = span;
    }

    /** For a kernel's own use, where nothing is known ahead. */
    public static Operator of(@Nullable Operation operation, Operator... operands) {
        return new Operator(operation, List.of(operands), Fact.ANY, null);
    }

    public static Operator input() {
        return of(null);
    }

    public boolean isCellWise() {
        return operation instanceof UnaryOp || operation instanceof BinaryOp || operation instanceof TernaryOp;
    }

    public boolean isProduct() {
        return operation instanceof ProductForm;
    }

    public ScriptError place(ScriptError error) {
        return span == null ? error : error.at(span);
    }
}
