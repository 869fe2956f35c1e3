package dev.weft.analysis.dependency;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Effects;
import dev.weft.analysis.EntryFacts;
import dev.weft.analysis.FactFlow;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Analyses every {@code parfor} of a bound program, from the outer loops inward. */
public final class ParforAnalysis {
    /** The program with the updates of reduction variables turned into contributions, and what its loops are like. */
    public static final class Result {
        private final Program program;
        private final List<LoopAnalysis> loops;
        private final IdentityHashMap<Span, LoopAnalysis> bySpan = new IdentityHashMap<>();

        private Result(Program program, List<LoopAnalysis> loops) {
            this.program = program;
            this.loops = List.copyOf(loops);
            for (LoopAnalysis loop : loops) {
                bySpan.put(loop.span(), loop);
            }
        }

        public Program program() {
            return program;
        }

        /** See {@link Program#with}. */
        public Result with(Result other) {
            List<LoopAnalysis> all = new ArrayList<>(loops);
            all.addAll(other.loops);
            return new Result(program.with(other.program), all);
        }

        /** Finds a loop by the identity of its span, so it may have been rewritten since. */
        public LoopAnalysis loop(Statement.Parfor loop) {
            return requireNonNull(bySpan.get(loop.span()), "the loop is not of this program");
        }

        /** Those of the script's own statements and then those of its functions, each before the loops inside it. */
        public List<LoopAnalysis> loops() {
            return loops;
        }
    }

    private final Updates updates;
    private final List<LoopAnalysis> loops = new ArrayList<>();

    private ParforAnalysis(Program program) {
        updates = new Updates(program, null);
    }

    /** Throws no refusal: see {@link LoopAnalysis#refusal}. */
    public static Result of(Program program) {
        return of(program, Set.of());
    }

    /** As {@link #of(Program)}, for a script whose {@code inputs} hold values of any kind when it starts. */
    public static Result of(Program program, Set<String> inputs) {
        ParforAnalysis analysis = new ParforAnalysis(program);
        Map<String, Fact> given = new HashMap<>();
        for (String input : inputs) {
            given.put(input, Fact.ANY);
        }
        List<Statement> body =
                analysis.rewrite(program.body(), new EntryFacts(program, program.body(), given), Set.of());
        Map<String, UserFunction> functions = new LinkedHashMap<>();
        for (Map.Entry<String, UserFunction> entry : program.functions().entrySet()) {
            UserFunction function = entry.getValue();
            EntryFacts facts = new EntryFacts(program, function.body(), FactFlow.atEntry(function));
            functions.put(entry.getKey(), function.withBody(analysis.rewrite(function.body(), facts, Set.of())));
        }
        return new Result(program.withCode(body, Collections.unmodifiableMap(functions)), analysis.loops);
    }

    /** What another JVM has found for the loops of a part of a program, which is rewritten already. */
    public static Result restore(Program part, List<LoopAnalysis.Plain> loops, Effects effects) {
        Updates updates = new Updates(part, effects);
        return new Result(
                part,
                loops.stream().map(loop -> new LoopAnalysis(loop, updates)).toList());
    }

    private List<Statement> rewrite(List<Statement> statements, EntryFacts facts, Set<String> reduced) {
        List<Statement> rewritten = new ArrayList<>(statements.size());
        for (Statement statement : statements) {
            if (statement instanceof Statement.Assign assign
                    && reduced.contains(assign.target().name())) {
                rewritten.addAll(updates.contributions(assign));
            } else if (statement.bodies().isEmpty()) {
                rewritten.add(statement);
            } else {
                Set<String> inside =
                        statement instanceof Statement.Parfor loop ? analyse(loop, facts, reduced) : reduced;
                rewritten.add(statement.map(expr -> expr, body -> rewrite(body, facts, inside)));
            }
        }
        return List.copyOf(rewritten);
    }

    /** Returns what the loop reduces. */
    private Set<String> analyse(Statement.Parfor loop, EntryFacts facts, Set<String> reducedOutside) {
        LoopAnalysis analysis = new LoopAnalysis(loop, updates, facts, reducedOutside);
        loops.add(analysis);
        Set<String> reduced = new HashSet<>();
        for (Map.Entry<String, Role> role : analysis.roles().entrySet()) {
            if (role.getValue() == Role.REDUCTION) {
                reduced.add(role.getKey());
            }
        }
        return reduced;
    }
}
