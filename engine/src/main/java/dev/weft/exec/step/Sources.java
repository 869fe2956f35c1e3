package dev.weft.exec.step;

import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What the value of an expression may share storage with. Operations yield new values, their operands or views of those,
 * so the candidates are the variables that the expression mentions.
 *
 * @param dying those of the slots that are not read again
 * @param cached whether it may also be a value that a loop keeps for its other iterations
 */
public record Sources(int[] slots, BitSet dying, boolean cached) {
    public static Sources of(Expr expr, Unit unit, Set<String> dying) {
        Set<String> names = new LinkedHashSet<>();
        boolean cached = collect(expr, names);
        BitSet dyingSlots = new BitSet();
        for (String name : names) {
            dyingSlots.set(unit.slot(name), dying.contains(name));
        }
        return new Sources(unit.slots(names), dyingSlots, cached);
    }

    /** Whether nothing else can refer to the expression's value. */
    public static boolean isFresh(Expr whole) {
        Expr expr = Instruction.PerValue.workOf(whole);
        return expr instanceof Expr.Unary
                || expr instanceof Expr.Binary
                || expr instanceof Expr.Product
                || (expr instanceof Expr.Planned planned && planned.instruction() instanceof Instruction.Fused);
    }

    private static boolean collect(Expr expr, Set<String> names) {
        if (isFresh(expr)) {
            return false;
        }
        if (expr instanceof Expr.Variable variable) {
            names.add(variable.name());
        }
        boolean cached = expr instanceof Expr.Planned planned
                && (planned.instruction() instanceof Instruction.Invariant
                        || planned.instruction() instanceof Instruction.ColumnSlice);
        for (Expr child : expr instanceof Expr.Index index ? List.of(index.target()) : expr.children()) {
            cached |= collect(child, names);
        }
        return cached;
    }
}
