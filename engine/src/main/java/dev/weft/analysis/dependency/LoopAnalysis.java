package dev.weft.analysis.dependency;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.EntryFacts;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.loop.remote.Slicing;
import dev.weft.loop.task.IterationRange;
import dev.weft.loop.task.LoopValues;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What is known of one {@code parfor} before it runs. It does not change once made, so any thread may ask. */
public final class LoopAnalysis {
    /** What cannot be found again from the loop, as written, without the code before it. */
    public record Plain(Statement.Parfor loop, Map<String, Role> roles, Map<String, Verdict> doubts) {}

    private final Statement.Parfor loop;
    private final BodyWalk.Findings body;
    private final Map<String, Role> roles = new LinkedHashMap<>();

    /** For each result and carried variable that is not proven. */
    private final Map<String, Verdict> doubts = new LinkedHashMap<>();

    /** @param reducedOutside what the enclosing loops reduce */
    LoopAnalysis(Statement.Parfor loop, Updates updates, EntryFacts facts, Set<String> reducedOutside) {
        this.loop = loop;
        body = BodyWalk.of(loop, updates);
        for (Map.Entry<String, Usage> entry : body.usages().entrySet()) {
            String name = entry.getKey();
            roles.put(name, reducedOutside.contains(name) ? Role.REDUCTION : classify(name, entry.getValue(), facts));
        }
    }

    LoopAnalysis(Plain plain, Updates updates) {
        loop = plain.loop();
        body = BodyWalk.of(loop, updates);
        roles.putAll(plain.roles());
        doubts.putAll(plain.doubts());
    }

    public Plain plain() {
        return new Plain(loop, roles(), Collections.unmodifiableMap(doubts));
    }

    private Role classify(String name, Usage usage, EntryFacts facts) {
        if (usage.isPrivate()) {
            return Role.PRIVATE;
        }
        boolean whole = usage.has(Touch.Kind.WRITE_WHOLE);
        boolean reduces = usage.reductionOp() != null;
        if (whole && reduces) {
            return Role.REDUCTION;
        }
        if (!whole && body.counter().isPlainlyInt() && usage.isAlwaysIndexedBy(body.counter())) {
            return Role.RESULT;
        }
        Verdict verdict = DependencyCheck.of(name, usage, body.counter(), null, input -> facts.at(loop, input));
        if (verdict != Verdict.PROVEN) {
            if (reduces) {
                return Role.REDUCTION;
            }
            boolean moot = verdict instanceof Verdict.Collision && facts.isNeverRun(loop);
            doubts.put(name, moot ? new Verdict.Undecided(true, false) : verdict);
        }
        return whole ? Role.CARRIED : Role.RESULT;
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

    /** Whether the body reads any cell of a variable, whether or not it assigns it. */
    public boolean readsCells(String variable) {
        return !body.reads(variable).isEmpty();
    }

    /**
     * Which regions of a matrix the iterations read, or null if one may need all of it. The body must not assign it whole.
     *
     * @param inputs the variables at entry
     */
    public @Nullable Slicing slicing(String variable, Shape shape, LoopValues range, Map<String, Fact> inputs) {
        return AccessPattern.of(
                body.reads(variable), body.counter(), range, shape, name -> inputs.getOrDefault(name, Fact.ANY));
    }

    /** Whether the body asks for a size of a variable that it assigns. Updates of such a reduction must keep its shape. */
    public boolean isMeasured(String variable) {
        return usage(variable).has(Touch.Kind.MEASURE);
    }

    /** Whether every access to a variable that the body assigns takes all its rows, or else all its columns. */
    public boolean alwaysTakesAll(String variable, boolean rows) {
        return usage(variable).alwaysTakesAll(rows);
    }

    /** The refusal that is certain at compile time, or null. */
    public @Nullable ScriptError refusal() {
        for (Map.Entry<String, Verdict> doubt : doubts.entrySet()) {
            if (doubt.getValue() instanceof Verdict.Collision collision
                    && loop.options().check()) {
                return refusal(doubt.getKey(), collision);
            }
        }
        return null;
    }

    /**
     * The results and carried variables that must be tracked while the loop runs.
     *
     * @param facts those of the variables at entry
     * @throws ScriptError if a collision is certain, unless the loop has {@code check=0}
     */
    public Set<String> undecidedAtEntry(LoopValues range, Function<String, Fact> facts) {
        if (doubts.isEmpty() || range.count() < 2) {
            return Set.of();
        }
        Set<String> undecided = new LinkedHashSet<>();
        for (Map.Entry<String, Verdict> doubt : doubts.entrySet()) {
            String name = doubt.getKey();
            Verdict verdict = doubt.getValue();
            // Subscripts made of fractions are checked as the loop runs.
            if (verdict instanceof Verdict.Undecided open
                    && open.awaitsInputs()
                    && range instanceof IterationRange ints) {
                verdict = DependencyCheck.of(name, usage(name), body.counter(), ints, facts);
            }
            if (verdict instanceof Verdict.Collision collision && loop.options().check()) {
                throw refusal(name, collision);
            }
            if (verdict != Verdict.PROVEN) {
                undecided.add(name);
            }
        }
        return undecided;
    }

    /** Whether it is proven at compile time, whatever the inputs. */
    public boolean isProven() {
        return doubts.isEmpty();
    }

    /** @param numbers by which it will ask for variables */
    public QuickCheck quickCheck(ToIntFunction<String> numbers) {
        Map<String, IntervalTest> tests = new LinkedHashMap<>();
        for (String name : doubts.keySet()) {
            tests.put(name, new IntervalTest(usage(name), body.counter(), numbers));
        }
        return new QuickCheck(tests);
    }

    Statement.Parfor loop() {
        return loop;
    }

    /** The verdict at compile time. */
    Verdict verdict(String variable) {
        return doubts.getOrDefault(variable, Verdict.PROVEN);
    }

    private ScriptError refusal(String variable, Verdict.Collision found) {
        return roles.get(variable) == Role.CARRIED
                ? Refusals.carried(variable, loop, found.earlier(), found.later())
                : Refusals.cells(variable, loop, found.earlier(), found.later(), found.cell());
    }

    private Usage usage(String variable) {
        return requireNonNull(body.usages().get(variable), variable);
    }
}
