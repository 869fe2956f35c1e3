package dev.weft.optimize.lockstep;

import dev.weft.analysis.Effects;
import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.builtin.Effect;
import dev.weft.optimize.Blocks;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an iteration of a loop may do ahead of its turn: whatever needs nothing from earlier iterations, and leaves no
 * trace if it is thrown away. That takes no proof about subscripts, so it holds for a {@code for} too.
 */
public final class RunAhead {
    /** Each iteration has its own random stream, its prints can wait, and one that stops runs again in its turn. */
    private static final Set<Effect> HARMLESS = Set.of(Effect.DRAWS, Effect.PRINTS, Effect.STOPS);

    /** The variables that the body reads, and that no iteration assigns. */
    public final Set<String> steady;

    /** Those that an iteration may find as an earlier one has left them. Results and reductions are among them. */
    public final Set<String> carried;

    private final Program program;
    private final Effects effects;

    public RunAhead(Program program, Effects effects, Statement.RangeLoop loop) {
        this.program = program;
        this.effects = effects;
        Set<String> inputs = Liveness.before(loop.body(), Set.of());
        inputs.remove(loop.variable());
        this.carried = new LinkedHashSet<>(inputs);
        carried.retainAll(Names.assignedIn(loop.body()));
        this.steady = new LinkedHashSet<>(inputs);
        steady.removeAll(carried);
    }

    /** The loop that is all of this one's body and has the same range at each entry, or null. */
    public static Statement.@Nullable RangeLoop innerLoop(Statement.RangeLoop outer) {
        if (outer.body().size() != 1 || !(outer.body().get(0) instanceof Statement.RangeLoop inner)) {
            return null;
        }
        Set<String> assigned = Names.assignedIn(outer.body());
        boolean isSteady = assigned.add(outer.variable());
        for (Expr expr : inner.expressions()) {
            isSteady &= Blocks.isPure(expr) && Collections.disjoint(Names.readBy(expr), assigned);
        }
        return isSteady ? inner : null;
    }

    /** Why a statement of the body has to wait for its iteration's turn, or null if it need not. */
    public @Nullable String obstacle(Statement statement) {
        List<Statement> statements = List.of(statement);
        for (String name : Names.mentionedIn(statements)) {
            if (carried.contains(name)) {
                return "uses " + name + ", which other iterations change";
            }
        }
        if (!HARMLESS.containsAll(effects.of(statements))) {
            return "uses a file, the clock, eval or a Java function";
        }
        return hasParfor(statements, new HashSet<>()) ? "has a parfor, whose own iterations may run in lockstep" : null;
    }

    public @Nullable String obstacle(Expr expr) {
        return obstacle(new Statement.Evaluate(expr, expr.span()));
    }

    private boolean hasParfor(List<Statement> statements, Set<String> visited) {
        boolean[] found = {false};
        Statement.forEach(statements, statement -> found[0] |= statement instanceof Statement.Parfor);
        for (Expr node : Statement.nodes(statements)) {
            if (!found[0] && node instanceof Expr.FunctionCall call && visited.add(call.name())) {
                found[0] = hasParfor(program.function(call).body(), visited);
            }
        }
        return found[0];
    }
}
