package dev.weft.exec.parfor.job;

import dev.weft.analysis.Names;
import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.analysis.dependency.Role;
import dev.weft.builtin.Effect;
import dev.weft.data.StringValue;
import dev.weft.exec.run.Run;
import dev.weft.exec.step.SymbolTable;
import dev.weft.optimize.Scope;
import dev.weft.program.ParforOptions;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What every worker needs to know of one {@code parfor}: its body, and the variables that cross its boundary. */
public final class ParforShape {
    /** A variable that comes into the body or goes out of it; one that the body only reads has no role. */
    public record Crossing(String name, @Nullable Role role, boolean reducedWhole, Span assignment) {}

    public final Statement.Parfor loop;
    public final ParforOptions options;
    public final LoopAnalysis analysis;
    public final Scope scope;
    public final Scope inside;
    public final Set<Effect> effects;
    public final List<Crossing> crossings = new ArrayList<>();

    /** Whether anything is contributed by subscript, which makes a list that is merged in order. */
    final boolean listsContributions;

    /** The variables that are written or updated by subscript. */
    public final Set<String> updatedInPart;

    private final Summands summands;

    /** How long an iteration took at the last entry, or negative before the first. It guides the schedule alone. */
    public volatile double nanosPerIteration = -1;

    private ParforShape(Run run, Statement.Parfor loop, Scope scope) {
        this.scope = scope;
        this.loop = loop;
        this.options = loop.options();
        this.analysis = run.loops().loop(loop);
        this.inside = scope.inside(loop);
        this.effects = run.effects().of(loop.body());
        Map<String, Span> assignments = new HashMap<>();
        Set<String> reducedWhole = new HashSet<>();
        Set<String> reducedInPart = new HashSet<>();
        Statement.forEach(List.of(loop), statement -> {
            for (Target target : statement.targets()) {
                assignments.putIfAbsent(target.name(), target.span());
                if (statement instanceof Statement.Contribute) {
                    (target.subscripts() == null ? reducedWhole : reducedInPart).add(target.name());
                }
            }
        });
        Set<String> names = Names.mentionedIn(loop.body());
        names.add(loop.variable());
        for (String name : names) {
            // A variable that analysis has not met is a temporary of the optimiser.
            Role role = assignments.containsKey(name) ? analysis.roles().getOrDefault(name, Role.PRIVATE) : null;
            if (role != Role.PRIVATE || scope.liveAfter().contains(name)) {
                crossings.add(new Crossing(
                        name, role, reducedWhole.contains(name), assignments.getOrDefault(name, loop.span())));
            }
        }
        this.updatedInPart = Names.updatedIn(loop.body());
        this.summands = new Summands(run.program(), loop.body());
        reducedInPart.removeIf(name -> analysis.roles().get(name) != Role.REDUCTION);
        this.listsContributions = !reducedInPart.isEmpty();
    }

    /** Workers that meet the same loop share its shape, and so the copies of its body that each of them has made. */
    public static ParforShape of(Run run, Statement.Parfor loop, Scope scope) {
        return run.shared(loop, ParforShape.class, () -> new ParforShape(run, loop, scope));
    }

    /** That of the body, in which whatever stands in for a crossing variable outlasts the iteration. */
    public Scope iterationScope() {
        Set<String> live = new HashSet<>(inside.liveAfter());
        live.addAll(names());
        return inside.withLiveAfter(live);
    }

    /**
     * The variables to which an entry can be seen to add a string.
     *
     * @param slots the caller's for the crossing variables
     */
    public Set<String> textSums(SymbolTable caller, int[] slots) {
        List<String> strings = new ArrayList<>(0);
        for (int i = 0; i < slots.length; i++) {
            if (caller.peek(slots[i]) instanceof StringValue) {
                strings.add(crossings.get(i).name());
            }
        }
        return summands.includingText(strings);
    }

    boolean carriesVariables() {
        return analysis.roles().containsValue(Role.CARRIED);
    }

    /** One slow entry may have met a collection or cold code, so the time follows at once only when it falls. */
    public void measured(double nanos) {
        double before = nanosPerIteration;
        // Every worker of an enclosing loop reads this object, and each write would take it from all their caches.
        if (Math.abs(nanos - before) > before / 4) {
            nanosPerIteration = before < 0 ? nanos : Math.min(nanos, 4 * before + 1);
        }
    }

    /** The loop's depth in its function. */
    public int depth() {
        return inside.loops().size() - 1;
    }

    public List<String> names() {
        List<String> names = new ArrayList<>();
        for (Crossing crossing : crossings) {
            names.add(crossing.name());
        }
        return names;
    }
}
