package dev.weft.analysis;

import static java.util.Objects.requireNonNull;

import dev.weft.data.ValueType;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.Sequence;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Range;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.program.UserFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries types, shapes, sparsity and constants through statements and calls, and reconciles them where paths meet.
 *
 * <p>A variable's fact holds if the variable has a value at all. A name without a fact has no value.
 */
public final class FactFlow implements Statement.Visitor<Boolean> {
    /** Deeper loops and calls are not followed closely, which bounds the time of an analysis. */
    private static final int DEEPEST_LOOP = 5;

    /** In a deeper nest of loops nothing is known of what they assign, so that it takes a single pass. */
    public static final int DEEPEST_TRACKED_NEST = 12;

    private static final int DEEPEST_CALL = 8;
    private static final int MOST_CALLS = 500;

    /** Sees each statement and expression once, with facts that hold every time that it runs. */
    public interface Observer {
        /** The map changes later, so copy what you keep. */
        default void before(Statement statement, Map<String, Fact> variables) {}

        default void after(Statement statement, Map<String, Fact> variables) {}

        /** Children come first. */
        default void expression(Expr expr, Fact fact) {}

        /** Offers a function's body as called from here. Return an observer to see it with the call's facts. */
        default @Nullable Observer call(Expr.FunctionCall call) {
            return null;
        }
    }

    /** For callers that want only the facts at the end. */
    public static final Observer UNOBSERVED = new Observer() {};

    private record Change(String name, @Nullable Fact old) {}

    private final Program program;
    private final List<Change> changes = new ArrayList<>();
    private final Deque<String> calling = new ArrayDeque<>();
    private final IdentityHashMap<Statement, Fact> counters = new IdentityHashMap<>();
    private Map<String, Fact> variables = new HashMap<>();
    private Observer observer = UNOBSERVED;
    private int loopDepth;
    private boolean tracks = true;
    private int callsFollowed;

    private FactFlow(Program program) {
        this.program = program;
    }

    /** The facts after the statements, given those before. */
    public static Map<String, Fact> through(
            Program program, List<Statement> statements, Map<String, Fact> before, Observer observer) {
        return new FactFlow(program).flow(statements, before, observer);
    }

    /** What is known of a function's parameters whoever calls it. */
    public static Map<String, Fact> atEntry(UserFunction function) {
        Map<String, Fact> facts = new HashMap<>();
        for (UserFunction.Parameter parameter : function.parameters()) {
            facts.put(parameter.name(), Fact.of(parameter.type()));
        }
        return facts;
    }

    /** What is known of a loop's variable, given the facts of the expressions in its header. */
    public static Fact variableOf(Range range, Function<Expr, Fact> facts) {
        if (range.truncates()) {
            return Fact.INT;
        }
        ValueType start = asCounted(facts.apply(range.from()));
        ValueType step = range.step() == null ? ValueType.INT : asCounted(facts.apply(range.step()));
        return start == ValueType.DOUBLE || step == ValueType.DOUBLE ? Fact.DOUBLE : Fact.of(start.join(step));
    }

    /** A whole double counts as an int. */
    private static ValueType asCounted(Fact bound) {
        if (bound.constant() != null) {
            return Sequence.fitsInt(bound.constant()) ? ValueType.INT : ValueType.DOUBLE;
        }
        return bound.type() == ValueType.INT ? ValueType.INT : ValueType.NUMBER;
    }

    public static Fact of(Program program, Expr expr, Map<String, Fact> variables) {
        FactFlow flow = new FactFlow(program);
        flow.variables = variables;
        return flow.evaluate(expr);
    }

    private Map<String, Fact> flow(List<Statement> statements, Map<String, Fact> before, Observer watching) {
        Map<String, Fact> outerVariables = variables;
        int outerChanges = changes.size();
        boolean outerTracks = tracks;
        variables = new HashMap<>(before);
        tracks = true;
        walk(statements, watching);
        tracks = outerTracks;
        Map<String, Fact> after = variables;
        variables = outerVariables;
        changes.subList(outerChanges, changes.size()).clear();
        return after;
    }

    private void walk(List<Statement> statements, Observer watching) {
        Observer outer = observer;
        observer = watching;
        for (Statement statement : statements) {
            observer.before(statement, variables);
            statement.accept(this);
            observer.after(statement, variables);
        }
        observer = outer;
    }

    private void set(String name, Fact fact) {
        if (tracks) {
            changes.add(new Change(name, variables.put(name, fact)));
        }
    }

    /** Follows one path and then undoes it, which costs its length rather than a copy of all facts. Returns what it set. */
    private Map<String, Fact> explore(List<Statement> path, Statement.@Nullable RangeLoop counted, Observer watching) {
        int earlier = changes.size();
        if (counted != null) {
            set(counted.variable(), counters.getOrDefault(counted, Fact.INT));
        }
        walk(path, watching);
        Map<String, Fact> assigned = new HashMap<>();
        while (changes.size() > earlier) {
            Change change = changes.remove(changes.size() - 1);
            Fact later = change.old == null ? variables.remove(change.name) : variables.put(change.name, change.old);
            assigned.putIfAbsent(change.name, requireNonNull(later));
        }
        return assigned;
    }

    private Fact evaluate(Expr expr) {
        return evaluateAll(expr).get(0);
    }

    /** One fact for each result of a call, and at least one. */
    private List<Fact> evaluateAll(Expr expr) {
        List<Expr> children = expr.children();
        IdentityHashMap<Expr, Fact> known = new IdentityHashMap<>(children.size());
        for (Expr child : children) {
            known.put(child, evaluate(child));
        }
        Function<Expr, Fact> operands = child -> known.getOrDefault(child, Fact.ANY);
        List<Fact> facts;
        if (expr instanceof Expr.Variable variable) {
            facts = List.of(variables.getOrDefault(variable.name(), Fact.ANY));
        } else if (expr instanceof Expr.FunctionCall call) {
            facts = call(call, operands);
        } else {
            facts = List.of(FactRules.of(expr, operands, program));
        }
        observer.expression(expr, facts.get(0));
        return facts;
    }

    private List<Fact> call(Expr.FunctionCall call, Function<Expr, Fact> operands) {
        UserFunction function = program.function(call);
        Map<String, Fact> after = Map.of();
        if (calling.size() < DEEPEST_CALL && !calling.contains(call.name()) && callsFollowed++ < MOST_CALLS) {
            Map<String, Fact> parameters = new HashMap<>();
            for (UserFunction.Parameter parameter : function.parameters()) {
                Expr given = call.argument(parameter.name());
                Fact fact = given != null
                        ? operands.apply(given)
                        : parameter.defaultValue() instanceof Expr.Literal literal
                                ? Fact.of(literal.value())
                                : Fact.ANY;
                parameters.put(parameter.name(), FactRules.converted(fact, parameter.type()));
            }
            calling.push(call.name());
            after = flow(function.body(), parameters, Objects.requireNonNullElse(observer.call(call), UNOBSERVED));
            calling.pop();
        }
        List<Fact> results = new ArrayList<>();
        for (UserFunction.Parameter result : function.results()) {
            results.add(FactRules.converted(after.getOrDefault(result.name(), Fact.ANY), result.type()));
        }
        return results.isEmpty() ? List.of(Fact.ANY) : results;
    }

    private void store(Target target, Fact fact) {
        if (target.subscripts() == null) {
            set(target.name(), fact);
            return;
        }
        target.map(subscript -> {
            evaluate(subscript);
            return subscript;
        });
    }

    @Override
    public Boolean assign(Statement.Assign statement) {
        store(statement.target(), evaluate(statement.value()));
        return true;
    }

    @Override
    public Boolean multiAssign(Statement.MultiAssign statement) {
        List<Fact> facts = evaluateAll(statement.call());
        for (int i = 0; i < statement.targets().size(); i++) {
            store(statement.targets().get(i), i < facts.size() ? facts.get(i) : Fact.ANY);
        }
        return true;
    }

    @Override
    public Boolean evaluate(Statement.Evaluate statement) {
        evaluate(statement.call());
        return true;
    }

    @Override
    public Boolean contribute(Statement.Contribute statement) {
        Fact value = evaluate(statement.value());
        Fact old = variables.getOrDefault(statement.target().name(), Fact.ANY);
        boolean valueFirst = statement.side() == Statement.Contribute.Side.LEFT;
        Fact updated = FactRules.binary(statement.op(), valueFirst ? value : old, valueFirst ? old : value);
        // The order of contributions is the tree's, so no constant can be known.
        store(statement.target(), updated.constant() == null ? updated : Fact.of(updated.type()));
        return true;
    }

    @Override
    public Boolean branch(Statement.If statement) {
        Fact condition = evaluate(statement.condition());
        Map<String, Fact> whenTrue = explore(statement.whenTrue(), null, observer);
        Map<String, Fact> whenFalse = explore(statement.whenFalse(), null, observer);
        if (condition.constant() != null && condition.type().isNumeric()) {
            (condition.constant().asBoolean() ? whenTrue : whenFalse).forEach(this::set);
            return true;
        }
        for (String name : whenTrue.keySet()) {
            Fact untouched = variables.get(name);
            if (untouched != null) {
                whenFalse.putIfAbsent(name, untouched);
            }
        }
        whenTrue.forEach(this::set);
        widen(whenFalse);
        return true;
    }

    @Override
    public Boolean whileLoop(Statement.While statement) {
        follow(statement);
        return true;
    }

    @Override
    public Boolean forLoop(Statement.For statement) {
        return rangeLoop(statement);
    }

    @Override
    public Boolean parfor(Statement.Parfor statement) {
        return rangeLoop(statement);
    }

    private Boolean rangeLoop(Statement.RangeLoop loop) {
        IdentityHashMap<Expr, Fact> header = new IdentityHashMap<>();
        for (Expr expr : loop.expressions()) {
            header.put(expr, evaluate(expr));
        }
        counters.put(loop, variableOf(loop.range(), bound -> header.getOrDefault(bound, Fact.ANY)));
        follow(loop);
        return true;
    }

    /** Widens the facts until they hold before every iteration, and so after the loop, and then shows its body. */
    private void follow(Statement.Loop loop) {
        boolean outerTracks = tracks;
        if (tracks) {
            boolean tooDeep = Statement.loopDepth(List.of(loop)) > DEEPEST_TRACKED_NEST;
            if (tooDeep || loopDepth >= DEEPEST_LOOP) {
                for (String name : Names.assignedIn(List.of(loop))) {
                    set(name, Fact.ANY);
                }
            } else {
                settle(loop);
            }
            tracks = !tooDeep;
        }
        if (loop instanceof Statement.While open) {
            evaluate(open.condition());
        }
        if (observer != UNOBSERVED) {
            iterate(loop, observer);
        }
        tracks = outerTracks;
    }

    private void settle(Statement.Loop loop) {
        boolean changed = true;
        while (changed) {
            changed = widen(iterate(loop, UNOBSERVED));
        }
    }

    private Map<String, Fact> iterate(Statement.Loop loop, Observer watching) {
        loopDepth++;
        Map<String, Fact> after =
                explore(loop.body(), loop instanceof Statement.RangeLoop counted ? counted : null, watching);
        loopDepth--;
        return after;
    }

    /** Returns whether anything certain was lost. A density is a guess that could creep up forever, so it is not counted. */
    private boolean widen(Map<String, Fact> other) {
        boolean changed = false;
        for (Map.Entry<String, Fact> entry : other.entrySet()) {
            Fact old = variables.get(entry.getKey());
            Fact joined = old == null ? entry.getValue() : old.join(entry.getValue());
            set(entry.getKey(), joined);
            changed |= old == null
                    || old.type() != joined.type()
                    || old.rows() != joined.rows()
                    || old.cols() != joined.cols()
                    || (old.constant() != null && joined.constant() == null);
        }
        return changed;
    }
}
