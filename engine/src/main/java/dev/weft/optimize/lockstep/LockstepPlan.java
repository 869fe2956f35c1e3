package dev.weft.optimize.lockstep;

import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.math.VectorSupport;
import dev.weft.optimize.Blocks;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.runtime.Threshold;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far the iterations of a loop run ahead of their turn: up to the last meeting point that they can reach.
 *
 * @param blocks how many of the body's blocks that takes; 0 if there is no lockstep
 * @param reason why there is none
 */
public record LockstepPlan(int blocks, String reason) {
    /** More lanes of a sparse product fall out of the cache. */
    private static final int MOST_SPARSE_WIDTH = 8;

    public static final String NOTHING_TO_SHARE =
            "it has neither a product of a large input with a vector, nor a long recurrence";

    public static LockstepPlan of(List<Blocks.Block> body, MeetingPoints points, RunAhead rules) {
        if (points instanceof SharedOperands && !VectorSupport.servesProducts()) {
            return new LockstepPlan(0, "this JVM lacks the Vector API or fused multiply-add");
        }
        if (body.stream().noneMatch(block -> points.anyIn(block.statements()))) {
            return new LockstepPlan(0, NOTHING_TO_SHARE);
        }
        int ahead = 0;
        for (int block = 0; block < body.size(); block++) {
            for (Statement statement : body.get(block).statements()) {
                String obstacle = rules.obstacle(statement);
                ahead = meetsIn(statement, obstacle, points, rules) ? block + 1 : ahead;
                if (obstacle != null) {
                    return new LockstepPlan(ahead, "line " + statement.span().line() + " " + obstacle);
                }
            }
        }
        return new LockstepPlan(ahead, NOTHING_TO_SHARE);
    }

    /** Of a simple statement that has to wait, the operands may still run ahead. */
    private static boolean meetsIn(
            Statement statement, @Nullable String obstacle, MeetingPoints points, RunAhead rules) {
        if (obstacle == null || Blocks.isCompound(statement)) {
            return obstacle == null && points.anyIn(List.of(statement));
        }
        for (Expr node : Statement.nodes(List.of(statement))) {
            if (points.isAt(node) && rules.obstacle(node) == null) {
                return true;
            }
        }
        return false;
    }

    public static boolean isFull(int members, Matrix shared) {
        return Threshold.LOCKSTEP_WIDTH.isReachedBy(members) || members >= width(shared);
    }

    /** How many iterations fill a group that shares this matrix. */
    public static int width(Matrix matrix) {
        return Math.min(Threshold.LOCKSTEP_WIDTH.size(), matrix.isSparse() ? MOST_SPARSE_WIDTH : Integer.MAX_VALUE);
    }
}
