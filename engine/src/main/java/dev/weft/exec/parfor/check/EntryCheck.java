package dev.weft.exec.parfor.check;

import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.analysis.dependency.QuickCheck;
import dev.weft.data.Value;
import dev.weft.exec.shared.Overlay;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.operator.Fact;
import dev.weft.loop.task.IterationRange;
import dev.weft.loop.task.LoopValues;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One worker's dependency check at the entries to a {@code parfor}. The solver can cost more than a short loop, so it is
 * asked only if a quick test fails and its inputs have changed.
 */
public final class EntryCheck {
    private final LoopAnalysis analysis;
    private final Map<String, Fact> asked = new HashMap<>(0);
    private @Nullable QuickCheck quick;
    private @Nullable LoopValues checked;
    private Set<String> undecided = Set.of();

    public EntryCheck(LoopAnalysis analysis) {
        this.analysis = analysis;
    }

    /** See {@link LoopAnalysis#undecidedAtEntry}. */
    public Set<String> undecided(LoopValues range, SymbolTable table) {
        if (analysis.isProven() || range.count() < 2) {
            return Set.of();
        }
        Set<String> found = range instanceof IterationRange ints ? quickly(ints, table) : null;
        return found != null ? found : solved(range, table);
    }

    /** The same, by the solver alone. It may leave other variables in doubt, but refuses the same loops. */
    public Set<String> solved(LoopValues range, SymbolTable table) {
        if (!standsFor(range, table)) {
            checked = null;
            asked.clear();
            undecided = analysis.undecidedAtEntry(range, name -> asked.computeIfAbsent(name, key -> fact(table, key)));
            checked = range;
        }
        return undecided;
    }

    private @Nullable Set<String> quickly(IterationRange range, SymbolTable table) {
        if (quick == null) {
            quick = analysis.quickCheck(table.unit::slot);
        }
        table.fit();
        return quick.undecided(range, slot -> Overlay.heldOrBehind(table, slot));
    }

    private boolean standsFor(LoopValues range, SymbolTable table) {
        boolean same = checked instanceof IterationRange before
                && range instanceof IterationRange ints
                && before.first() == ints.first()
                && before.step() == ints.step()
                && before.count() == ints.count();
        if (!same || asked.isEmpty()) {
            return same;
        }
        for (Map.Entry<String, Fact> input : asked.entrySet()) {
            Fact then = input.getValue();
            Fact now = fact(table, input.getKey());
            same &= then.type() == now.type()
                    && then.rows() == now.rows()
                    && then.cols() == now.cols()
                    && Objects.equals(then.constant(), now.constant());
        }
        return same;
    }

    private static Fact fact(SymbolTable table, String name) {
        int slot = table.unit.slot(name);
        table.fit();
        Value value = Overlay.heldOrBehind(table, slot);
        return value == null ? Fact.ANY : Fact.of(value);
    }
}
