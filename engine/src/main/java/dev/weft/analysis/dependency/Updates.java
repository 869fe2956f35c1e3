package dev.weft.analysis.dependency;

import dev.weft.analysis.Effects;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises assignments such as {@code s = s + a - b} and {@code H[b, 1] = max(x, H[b, 1])}. */
final class Updates {
    private final Program program;
    private @Nullable Effects effects;

    /** @param effects those of the whole, if this is a part of a program; else null, and they are found if needed */
    Updates(Program program, @Nullable Effects effects) {
        this.program = program;
        this.effects = effects;
    }

    /** The operator that stands for an operator's family, or null if it cannot reduce. */
    static @Nullable BinaryOp familyOf(BinaryOp op) {
        return switch (op) {
            case ADD, SUBTRACT -> BinaryOp.ADD;
            case MULTIPLY, MIN, MAX, AND, OR -> op;
            default -> null;
        };
    }

    /** The contributions that an assignment amounts to, all of one family, or none if it is not an update. */
    List<Statement.Contribute> contributions(Statement.Assign assign) {
        BinaryOp family = paired(assign.value()) instanceof Expr.Binary root ? familyOf(root.op()) : null;
        List<Statement.Contribute> found = new ArrayList<>(1);
        return family != null && collect(assign, assign.value(), family, found) ? found : List.of();
    }

    /** Follows the family's operators down to the target and, if it is there, adds the other operands going up. */
    private boolean collect(Statement.Assign assign, Expr expr, BinaryOp family, List<Statement.Contribute> found) {
        if (!(paired(expr) instanceof Expr.Binary binary) || familyOf(binary.op()) != family) {
            return isTarget(expr, assign.target());
        }
        if (collect(assign, binary.left(), family, found)) {
            found.add(contribution(assign, binary, Statement.Contribute.Side.RIGHT, found));
            return true;
        }
        if (binary.op() != BinaryOp.SUBTRACT
                && collect(assign, binary.right(), family, found)
                && mayFollow(binary.left(), found)) {
            found.add(contribution(assign, binary, Statement.Contribute.Side.LEFT, found));
            return true;
        }
        found.clear();
        return false;
    }

    /** Spells {@code min(a, b, c)} as {@code min(min(a, b), c)}, and likewise {@code max}. */
    private static Expr paired(Expr expr) {
        if (!expr.calls("min") && !expr.calls("max")) {
            return expr;
        }
        BinaryOp op = expr.calls("min") ? BinaryOp.MIN : BinaryOp.MAX;
        List<Expr> operands = expr.children();
        Expr chain = operands.get(0);
        for (Expr operand : operands.subList(1, operands.size())) {
            chain = new Expr.Binary(op, chain, operand, expr.span());
        }
        return chain;
    }

    private Statement.Contribute contribution(
            Statement.Assign assign,
            Expr.Binary binary,
            Statement.Contribute.Side side,
            List<Statement.Contribute> inner) {
        boolean left = side == Statement.Contribute.Side.LEFT;
        // The innermost operation has the target as its other operand.
        boolean readsScalar = inner.isEmpty()
                ? (left ? binary.right() : binary.left()) instanceof Expr.BuiltinCall
                : inner.get(0).readsScalar();
        return new Statement.Contribute(
                assign.target(),
                binary.op(),
                left ? binary.left() : binary.right(),
                side,
                readsScalar,
                !inner.isEmpty(),
                assign.span());
    }

    /** Whether an operand may be evaluated after those that stand to its right. */
    private boolean mayFollow(Expr operand, List<Statement.Contribute> inner) {
        if (inner.isEmpty() || !hasEffects(operand)) {
            return true;
        }
        for (Statement.Contribute contribution : inner) {
            if (hasEffects(contribution.value())) {
                return false;
            }
        }
        return true;
    }

    private boolean isTarget(Expr expr, Target target) {
        if (target.subscripts() == null) {
            return target.name().equals(expr.variableName());
        }
        Expr slice = expr.calls("as.scalar") ? expr.children().get(0) : expr;
        return slice instanceof Expr.Index index
                && target.name().equals(index.target().variableName())
                && Printer.text(index).equals(Printer.text(target))
                && !hasEffects(index);
    }

    private boolean hasEffects(Expr expr) {
        if (effects == null) {
            effects = new Effects(program);
        }
        return !effects.of(expr).isEmpty();
    }
}
