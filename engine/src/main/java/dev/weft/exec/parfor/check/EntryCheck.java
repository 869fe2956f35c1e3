package dev.weft.exec.parfor.check;

import dev.weft.analysis.dependency.LoopAnalysis;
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

/** One worker's dependency check at the entries to a {@code parfor}. It can cost more than a short loop, so it is repeated only if its inputs change. */
public final class EntryCheck {
    private final LoopAnalysis analysis;
    private final Map<String, Fact> asked = new HashMap<>(0);
    private @Nullable LoopValues checked;
    private Set<String> undecided = Set.of();

    public EntryCheck(LoopAnalysis analysis) {
        this.analysis = analysis;
    }

    /** See {@link LoopAnalysis#undecidedAtEntry}. */
    public Set<String> undecided(LoopValues range, SymbolTable table) {
        if (!standsFor(range, table)) {
            checked = null;
            asked.clear();
            undecided = analysis.undecidedAtEntry(range, name -> asked.computeIfAbsent(name, key -> fact(table, key)));
            checked = range;
        }
        return undecided;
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

    /** The cells of an enclosing loop's variable may be stale, but the analysis looks only at a grid's shape. */
    private static Fact fact(SymbolTable table, String name) {
        int slot = table.unit.slot(name);
        table.fit();
        Value value = table.shared(slot) instanceof Overlay ? table.peek(slot) : table.held(slot);
        return value == null ? Fact.ANY : Fact.of(value);
    }
}
