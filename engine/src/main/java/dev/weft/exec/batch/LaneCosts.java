package dev.weft.exec.batch;

import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Estimates, in cycles, what one trip of a recurrence takes alone and in a lane. */
final class LaneCosts {
    /**
     * @param latency until the next operation can use the result
     * @param alone when independent operations overlap
     * @param inLane for each cell of a strip
     */
    private record Cost(double latency, double alone, double inLane) {}

    private static final Cost ARITHMETIC = new Cost(3.5, 0.5, 0.5);
    private static final Cost DIVISION = new Cost(15, 5, 2);
    private static final Cost FUNCTION = new Cost(70, 25, 10);

    /** An operation on a row is interpreted, and allocates its result. */
    private static final Cost ON_ROWS = new Cost(100, 100, 5);

    /** Lanes compute both sides of each branch, and the estimates are rough. */
    private static final double MARGIN = 1.5;

    private LaneCosts() {}

    /**
     * It is negative if lanes are slower.
     *
     * @param carried the inputs that a trip takes from the one before
     */
    static double saving(List<Operator> members, Set<Operator> carried) {
        Map<Operator, Double> ready = new IdentityHashMap<>();
        carried.forEach(input -> ready.put(input, 0.0));
        double chain = 0;
        double alone = 0;
        double inLane = 0;
        for (Operator member : members) {
            Cost cost = costOf(member);
            alone += cost.alone;
            inLane += cost.inLane;
            for (Operator operand : member.operands) {
                Double before = ready.get(operand);
                if (before != null) {
                    chain = Math.max(chain, ready.merge(member, before + cost.latency, Math::max));
                }
            }
        }
        return Math.max(chain, alone) - MARGIN * inLane;
    }

    private static Cost costOf(Operator member) {
        if (!member.isCellWise() || member.fact.cols() > 1) {
            return ON_ROWS;
        }
        if (member.operation instanceof UnaryOp op) {
            return switch (op) {
                case EXP, LOG, SIN, COS, TANH -> FUNCTION;
                case SQRT -> DIVISION;
                default -> ARITHMETIC;
            };
        }
        return member.operation == BinaryOp.DIVIDE ? DIVISION : ARITHMETIC;
    }
}
