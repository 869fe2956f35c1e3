package dev.weft.optimize.lockstep;

import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.List;
import java.util.Set;

/** The places in a body, and in the functions that it calls, at which iterations may gain from waiting for one another. */
public interface MeetingPoints {
    /**
     * Shared products if there are any, and else recurrences. The two want groups of different widths.
     *
     * @param large the inputs that no iteration assigns, and that are {@linkplain SharedOperands#isLarge large}
     */
    static MeetingPoints of(Program program, Statement.RangeLoop loop, Set<String> large) {
        MeetingPoints products = SharedOperands.of(program, loop, large);
        return products.anyIn(loop.body()) ? products : new Recurrences(program);
    }

    /** A quick test, which is false only if the body has none whatever its inputs are. */
    static boolean mayBeIn(Statement.RangeLoop loop) {
        boolean[] found = {false};
        Statement.forEach(loop.body(), statement -> found[0] |= statement instanceof Statement.For);
        for (Expr node : Statement.nodes(loop.body())) {
            found[0] |= node instanceof Expr.Product || node instanceof Expr.FunctionCall;
        }
        return found[0];
    }

    /** Whether the node is one, or calls a function that has one. */
    boolean isAt(Expr node);

    /** Whether the statement as a whole is one. */
    boolean isAt(Statement statement);

    /** Whether all iterations may have the same large matrix as its value. */
    boolean isShared(Expr operand);

    /** Those in the body of a function, as called from here. */
    MeetingPoints inside(Expr.FunctionCall call);

    /** Those in the plan of one of the body's blocks, which has further variables. */
    MeetingPoints inPlan(List<Statement> planned);

    default boolean anyIn(List<Statement> statements) {
        boolean[] found = {false};
        Statement.forEach(statements, statement -> found[0] = found[0] || isAt(statement));
        for (Expr node : Statement.nodes(statements)) {
            found[0] = found[0] || isAt(node);
        }
        return found[0];
    }
}
