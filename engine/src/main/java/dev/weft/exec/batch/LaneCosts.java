package dev.weft.exec.batch;

import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.TernaryOp;
import dev.weft.kernel.operator.UnaryOp;
import java.util.HashSet;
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

    private static final Cost ARITHMETIC = new Cost(3.5, 0.5, 1);
    private static final Cost DIVISION = new Cost(15, 5, 2.5);
    private static final Cost VECTORISED_FUNCTION = new Cost(70, 25, 12);

    /** It may be cheap, as a square is, or go cell by cell in a strip too. */
    private static final Cost OTHER_FUNCTION = new Cost(10, 5, 5);

    /** An operation on a row is interpreted, and allocates its result. */
    private static final Cost ON_ROWS = new Cost(100, 100, 10);

    /** What another function may cost a lane that does not need its value. */
    private static final double MOST_CYCLES_IN_VAIN = 60;

    /** The estimates are rough. */
    private static final double MARGIN = 1.25;

    private LaneCosts() {}

    /**
     * It is negative if lanes are slower. They compute both sides of each branch, where a trip alone may take a side that
     * costs nothing.
     *
     * @param carried the inputs that a trip takes from the one before
     */
    static double saving(List<Operator> members, List<Operator> outputs, Set<Operator> carried) {
        Set<Operator> always = computedOnEveryPath(members, outputs);
        Map<Operator, Double> ready = new IdentityHashMap<>();
        carried.forEach(input -> ready.put(input, 0.0));
        double chain = 0;
        double alone = 0;
        double inLane = 0;
        for (Operator member : members) {
            Cost cost = costOf(member);
            if (!always.contains(member)) {
                inLane += cost.equals(OTHER_FUNCTION) ? MOST_CYCLES_IN_VAIN : cost.inLane;
                continue;
            }
            alone += cost.alone;
            inLane += cost.inLane;
            for (Operator operand : member.operands) {
                Double before = ready.get(operand);
                // The processor predicts a branch, and does not wait for its condition.
                if (before != null && member.operation != TernaryOp.IF_ELSE) {
                    chain = Math.max(chain, ready.merge(member, before + cost.latency, Math::max));
                }
            }
        }
        return Math.max(chain, alone) - MARGIN * inLane;
    }

    private static Set<Operator> computedOnEveryPath(List<Operator> members, List<Operator> outputs) {
        Set<Operator> needed = new HashSet<>(outputs);
        for (int i = members.size() - 1; i >= 0; i--) {
            Operator member = members.get(i);
            if (needed.contains(member)) {
                needed.addAll(member.operation == TernaryOp.IF_ELSE ? member.operands.subList(0, 1) : member.operands);
            }
        }
        return needed;
    }

    private static Cost costOf(Operator member) {
        if (!member.isCellWise() || member.fact.cols() > 1) {
            return ON_ROWS;
        }
        if (member.operation instanceof UnaryOp op) {
            return switch (op) {
                case NEGATE, NOT, ABS, FLOOR, CEIL -> ARITHMETIC;
                case SQRT -> DIVISION;
                case EXP, LOG, SIN, COS, TANH -> VECTORISED_FUNCTION;
                default -> OTHER_FUNCTION;
            };
        }
        if (member.operation instanceof BinaryOp op) {
            return switch (op) {
                case DIVIDE -> DIVISION;
                case POWER, MODULO, QUOTIENT -> OTHER_FUNCTION;
                default -> ARITHMETIC;
            };
        }
        return ARITHMETIC;
    }
}
