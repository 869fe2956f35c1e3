package dev.weft.analysis;

import dev.weft.data.Scalar;
import dev.weft.kernel.BinaryOp;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.Subscript;
import dev.weft.program.Subscripts;
import dev.weft.program.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises assignments such as {@code s = s + a - b} and {@code H[b, 1] = max(x, H[b, 1])}. */
final class Updates {
    private final Program program;
    private @Nullable Effects effects;

    Updates(Program program) {
        this.program = program;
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
            found.add(contribution(assign, binary, binary.right(), Statement.Contribute.Side.RIGHT));
            return true;
        }
        if (binary.op() != BinaryOp.SUBTRACT
                && collect(assign, binary.right(), family, found)
                && mayFollow(binary.left(), found)) {
            found.add(contribution(assign, binary, binary.left(), Statement.Contribute.Side.LEFT));
            return true;
        }
        found.clear();
        return false;
    }

    /** Spells {@code min(a, b, c)} as {@code min(min(a, b), c)}, and likewise {@code max}. */
    private static Expr paired(Expr expr) {
        if (!(expr instanceof Expr.BuiltinCall call
                && (call.name().equals("min") || call.name().equals("max")))) {
            return expr;
        }
        BinaryOp op = call.name().equals("min") ? BinaryOp.MIN : BinaryOp.MAX;
        List<Expr> operands = call.children();
        Expr chain = operands.get(0);
        for (Expr operand : operands.subList(1, operands.size())) {
            chain = new Expr.Binary(op, chain, operand, call.span());
        }
        return chain;
    }

    private static Statement.Contribute contribution(
            Statement.Assign assign, Expr.Binary binary, Expr value, Statement.Contribute.Side side) {
        return new Statement.Contribute(assign.target(), binary.op(), value, side, assign.span());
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
        Subscripts subscripts = target.subscripts();
        if (subscripts == null) {
            return expr instanceof Expr.Variable variable && variable.name().equals(target.name());
        }
        Expr slice = expr instanceof Expr.BuiltinCall call && call.name().equals("as.scalar")
                ? call.arguments().get(0).value()
                : expr;
        if (!(slice instanceof Expr.Index index
                && index.target() instanceof Expr.Variable variable
                && variable.name().equals(target.name()))) {
            return false;
        }
        return same(new Expr.Index(variable, subscripts, target.span()), index) && !hasEffects(index);
    }

    private boolean hasEffects(Expr expr) {
        if (effects == null) {
            effects = new Effects(program);
        }
        return !effects.of(expr).isEmpty();
    }

    /** Whether two expressions are spelled alike. */
    private static boolean same(Expr a, Expr b) {
        List<Expr> ours = a.children();
        List<Expr> theirs = b.children();
        if (ours.size() != theirs.size() || !a.accept(Label.OF).equals(b.accept(Label.OF))) {
            return false;
        }
        for (int child = 0; child < ours.size(); child++) {
            if (!same(ours.get(child), theirs.get(child))) {
                return false;
            }
        }
        return true;
    }

    /** What tells a node from others with the same children. */
    private enum Label implements Expr.Visitor<Object> {
        OF;

        @Override
        public Object literal(Expr.Literal expr) {
            return expr.value() instanceof Scalar scalar ? List.of(scalar.type(), scalar.text()) : new Object();
        }

        @Override
        public Object variable(Expr.Variable expr) {
            return expr.name();
        }

        @Override
        public Object unary(Expr.Unary expr) {
            return expr.op();
        }

        @Override
        public Object binary(Expr.Binary expr) {
            return expr.op();
        }

        @Override
        public Object select(Expr.Select expr) {
            return Expr.Select.class;
        }

        @Override
        public Object aggregate(Expr.Aggregate expr) {
            return List.of(expr.aggregation().statistic(), expr.aggregation().axis());
        }

        @Override
        public Object transpose(Expr.Transpose expr) {
            return Expr.Transpose.class;
        }

        @Override
        public Object product(Expr.Product expr) {
            return expr.form();
        }

        @Override
        public Object index(Expr.Index expr) {
            Subscript rows = expr.subscripts().rows();
            Subscript cols = expr.subscripts().cols();
            return List.of(rows.isAll(), rows.isSingle(), cols.isAll(), cols.isSingle());
        }

        @Override
        public Object builtinCall(Expr.BuiltinCall expr) {
            return call(expr);
        }

        @Override
        public Object functionCall(Expr.FunctionCall expr) {
            return call(expr);
        }

        private static Object call(Expr.Call call) {
            List<@Nullable Object> parts = new ArrayList<>(List.of(call.getClass(), call.name()));
            for (Argument argument : call.arguments()) {
                parts.add(argument.name());
            }
            return parts;
        }
    }
}
