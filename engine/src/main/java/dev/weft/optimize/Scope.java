package dev.weft.optimize;

import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What surrounds a piece of a function.
 *
 * @param liveAfter those of its variables that may be read after it
 * @param loops what each loop around it assigns, outermost first
 * @param slices for some variables, a slice that an inner loop assigns them. Whether they hold it is only a guess
 */
public record Scope(Set<String> liveAfter, List<Set<String>> loops, Map<String, Expr.Index> slices) {
    /** What a loop takes along to another JVM, and what a checkpoint knows it by. */
    public record Plain(Set<String> liveAfter, List<Set<String>> loops) {
        public Scope restored() {
            return new Scope(liveAfter, loops);
        }
    }

    public Scope(Set<String> liveAfter, List<Set<String>> loops) {
        this(liveAfter, loops, Map.of());
    }

    public Scope withLiveAfter(Set<String> live) {
        return new Scope(live, loops, slices);
    }

    /** The depth of the outermost loop that does not assign the variable; the number of loops if all do. */
    public int depthOfSteady(String variable) {
        return HoistInvariants.depthOf(variable, loops);
    }

    /** The scope of the body of a loop that has this scope. */
    public Scope inside(Statement.Loop loop) {
        List<Set<String>> deeper = new ArrayList<>(loops);
        deeper.add(Names.assignedIn(List.of(loop)));
        return new Scope(Liveness.atHead(loop, liveAfter), deeper, loops.isEmpty() ? slices : slicesWith(loop));
    }

    private Map<String, Expr.Index> slicesWith(Statement.Loop loop) {
        Map<String, Expr.Index> found = new HashMap<>(slices);
        Statement.forEach(loop.body(), statement -> {
            if (statement instanceof Statement.Assign assign && Names.replaces(assign, assign.target())) {
                Expr value = assign.value();
                while (value instanceof Expr.Transpose || Instruction.Convert.targetOf(value) != null) {
                    value = value.children().get(0);
                }
                Expr.Index slice = value instanceof Expr.Variable copied
                        ? found.get(copied.name())
                        : value instanceof Expr.Index index ? index : null;
                if (slice != null) {
                    found.put(assign.target().name(), slice);
                }
            }
        });
        return found;
    }
}
