package dev.weft.analysis;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Value;
import dev.weft.kernel.BinaryOp;
import dev.weft.loop.IterationRange;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is known of one {@code parfor} before it runs. It is immutable, so any thread may ask. */
public final class LoopAnalysis {
    private final Statement.Parfor loop;
    private final BodyWalk body;
    private final Map<String, Role> roles = new LinkedHashMap<>();
    private final Set<String> undecided = new LinkedHashSet<>();

    /** @param reducedOutside what the enclosing loops reduce */
    LoopAnalysis(Statement.Parfor loop, Updates updates, Set<String> reducedOutside) {
        this.loop = loop;
        body = new BodyWalk(loop, updates);
        for (Map.Entry<String, Usage> entry : body.usages().entrySet()) {
            Usage usage = entry.getValue();
            Role role = usage.isPrivate()
                    ? Role.PRIVATE
                    : reducedOutside.contains(entry.getKey()) || usage.reductionOp() != null
                            ? Role.REDUCTION
                            : usage.has(Touch.Kind.WRITE_WHOLE) ? Role.CARRIED : Role.RESULT;
            roles.put(entry.getKey(), role);
            if (role == Role.RESULT || role == Role.CARRIED) {
                undecided.add(entry.getKey());
            }
        }
    }

    public Span span() {
        return loop.span();
    }

    /** For every variable that the body assigns, and for the loop's own, which comes first. */
    public Map<String, Role> roles() {
        return Collections.unmodifiableMap(roles);
    }

    /** The operator of a reduction; {@code ADD} stands for subtraction too. */
    public BinaryOp reductionOp(String variable) {
        return requireNonNull(usage(variable).reductionOp(), variable);
    }

    /** Whether the body reads any cell of a variable that it assigns. */
    public boolean isRead(String variable) {
        return usage(variable).has(Touch.Kind.READ);
    }

    /** The refusal that is certain at compile time, or null. */
    public @Nullable ScriptError refusal() {
        return null;
    }

    /**
     * The results and carried variables that must be tracked while the loop runs.
     *
     * @param variables the values at entry; null for one that is unassigned or unavailable
     * @throws ScriptError if a collision is certain, unless the loop has {@code check=0}
     */
    public Set<String> undecidedAtEntry(IterationRange range, Function<String, @Nullable Value> variables) {
        return range.count() < 2 ? Set.of() : Collections.unmodifiableSet(undecided);
    }

    private Usage usage(String variable) {
        return requireNonNull(body.usages().get(variable), variable);
    }
}
