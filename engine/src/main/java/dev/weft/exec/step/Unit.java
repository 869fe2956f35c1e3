package dev.weft.exec.step;

import dev.weft.analysis.Names;
import dev.weft.analysis.SlicedUses;
import dev.weft.exec.run.Run;
import dev.weft.exec.run.WorkerState;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Statements with a symbol table of their own, such as a function or a {@code parfor} body, ready to run on one worker. */
public final class Unit {
    public final Run run;
    public final WorkerState worker;
    public final LoopFactory loops;
    public final StepObserver observer;
    public final List<Statement> statements;
    public final Scope scope;

    private final Map<String, Integer> slots = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private final Set<String> updated;
    private final Map<String, Optional<List<Statement.Parfor>>> slicingLoops = new HashMap<>(0);

    public Unit(WorkerState worker, LoopFactory loops, List<Statement> statements, Scope scope) {
        this.run = worker.run;
        this.loops = loops;
        this.observer = new StepObserver(worker);
        this.worker = worker;
        this.statements = statements;
        this.updated = Names.updatedIn(statements);
        this.scope = scope;
    }

    /** For statements outside any loop. */
    public Unit(WorkerState worker, LoopFactory loops, List<Statement> statements, Set<String> liveAfter) {
        this(worker, loops, statements, new Scope(liveAfter, List.of()));
    }

    /** Names resolve to slots once. Planning a block may add more, for its temporaries. */
    public int slot(String name) {
        Integer slot = slots.get(name);
        if (slot == null) {
            slot = names.size();
            slots.put(name, slot);
            names.add(name);
        }
        return slot;
    }

    public int[] slots(Collection<String> variables) {
        int[] found = new int[variables.size()];
        int i = 0;
        for (String name : variables) {
            found[i++] = slot(name);
        }
        return found;
    }

    int size() {
        return names.size();
    }

    public String name(int slot) {
        return names.get(slot);
    }

    /** The {@code parfor} loops that mention a variable, or null if something may need all its cells at once. */
    public @Nullable List<Statement.Parfor> slicingLoops(String variable) {
        // What becomes of the optimiser's temporaries cannot be seen in the statements.
        return slicingLoops
                .computeIfAbsent(
                        variable,
                        name -> Optional.ofNullable(
                                Names.assignedIn(statements).contains(name)
                                        ? SlicedUses.of(run.program(), statements, scope.liveAfter(), name)
                                        : null))
                .orElse(null);
    }

    /** Whether any statement writes to the variable by subscript. */
    boolean isUpdated(int slot) {
        return updated.contains(names.get(slot));
    }
}
