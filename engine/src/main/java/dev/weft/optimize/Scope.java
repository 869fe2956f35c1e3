package dev.weft.optimize;

import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What surrounds a piece of a function.
 *
 * @param liveAfter those of its variables that may be read after it
 * @param loops what each loop around it assigns, outermost first
 */
public record Scope(Set<String> liveAfter, List<Set<String>> loops) {
    public Scope withLiveAfter(Set<String> live) {
        return new Scope(live, loops);
    }

    /** The depth of the outermost loop that does not assign the variable; the number of loops if all do. */
    public int depthOfSteady(String variable) {
        return HoistInvariants.depthOf(variable, loops);
    }

    /** The scope of the body of a loop that has this scope. */
    public Scope inside(Statement.Loop loop) {
        List<Set<String>> deeper = new ArrayList<>(loops);
        deeper.add(Names.assignedIn(List.of(loop)));
        return new Scope(Liveness.atHead(loop, liveAfter), deeper);
    }
}
