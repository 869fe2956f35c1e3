package dev.weft.syntax.loading;

import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives the library's code the meaning that it has in SystemDS, in the few places where that is not DML's and some
 * function depends on it. A user's own scripts never pass through here.
 */
final class LibraryDialect {
    /** The variables that are assigned a row repeated by a product with ones. */
    private final Set<String> repeatedRows = new HashSet<>();

    private LibraryDialect() {}

    /** Takes a function whose calls are not bound yet. */
    static UserFunction translate(UserFunction function) {
        LibraryDialect dialect = new LibraryDialect();
        Statement.forEach(function.body(), dialect::noteRepeatedRow);
        List<Statement> body = Statement.mapExpressions(function.body(), expr -> expr.rewriteUp(dialect::translate));
        List<UserFunction.Parameter> results = new ArrayList<>();
        for (UserFunction.Parameter result : function.results()) {
            // knnGraph returns a distance as an int, and SystemDS does not truncate it.
            results.add(
                    result.type() == ValueType.INT
                            ? new UserFunction.Parameter(result.name(), ValueType.NUMBER, null, result.span())
                            : result);
        }
        return new UserFunction(function.name(), function.parameters(), List.copyOf(results), body, function.span());
    }

    private void noteRepeatedRow(Statement statement) {
        if (statement instanceof Statement.Assign assign
                && assign.value() instanceof Expr.Product product
                && product.left() instanceof Expr.BuiltinCall ones
                && ones.name().equals("matrix")
                && !ones.arguments().isEmpty()
                && isNumber(ones.arguments().get(0).value(), 1)) {
            repeatedRows.add(assign.target().name());
        }
    }

    private Expr translate(Expr expr) {
        if (expr instanceof Expr.BuiltinCall call) {
            // glm counts on the NaN going, or a loop of its own never ends.
            if (call.name().equals("round") && call.arguments().size() == 1) {
                return new Expr.Unary(
                        UnaryOp.ROUND_ZEROING, call.arguments().get(0).value(), call.span());
            }
            // bandit gives one of the three a name that ifelse does not have.
            if (call.name().equals("ifelse")) {
                return positional(call);
            }
            return call.name().equals("list") ? inHashOrder(call) : call;
        }
        return expr instanceof Expr.Binary binary && binary.op() == BinaryOp.EQUAL ? equality(binary) : expr;
    }

    private static Expr positional(Expr.BuiltinCall call) {
        List<Argument> arguments = new ArrayList<>();
        for (Expr value : call.children()) {
            arguments.add(new Argument(null, value));
        }
        return new Expr.BuiltinCall(call.name(), List.copyOf(arguments), call.span());
    }

    /** SystemDS keeps named entries in a {@link HashMap}, and hyperband picks them by position. */
    private static Expr inHashOrder(Expr.BuiltinCall list) {
        Map<String, Argument> byName = new HashMap<>();
        for (Argument entry : list.arguments()) {
            if (entry.name() == null || byName.put(entry.name(), entry) != null) {
                return list;
            }
        }
        return new Expr.BuiltinCall(list.name(), List.copyOf(byName.values()), list.span());
    }

    private Expr equality(Expr.Binary equal) {
        // imputeByMode counts on (x < 1) == 0 being x >= 1, and so false for NaN.
        if (equal.left() instanceof Expr.Binary test && isNumber(equal.right(), 0)) {
            BinaryOp opposite = opposite(test.op());
            return opposite == null ? equal : new Expr.Binary(opposite, test.left(), test.right(), test.span());
        }
        // raJoin has a column on the left of such a matrix, which only the right side may be.
        if (equal.right() instanceof Expr.Variable matrix && repeatedRows.contains(matrix.name())) {
            return new Expr.Binary(BinaryOp.EQUAL, matrix, equal.left(), equal.span());
        }
        return equal;
    }

    private static @Nullable BinaryOp opposite(BinaryOp op) {
        return switch (op) {
            case LESS -> BinaryOp.GREATER_EQUAL;
            case LESS_EQUAL -> BinaryOp.GREATER;
            case GREATER -> BinaryOp.LESS_EQUAL;
            case GREATER_EQUAL -> BinaryOp.LESS;
            default -> null;
        };
    }

    private static boolean isNumber(Expr expr, double number) {
        return expr instanceof Expr.Literal literal
                && literal.value() instanceof Scalar scalar
                && scalar.type().isNumeric()
                && scalar.asDouble() == number;
    }
}
