package dev.weft.analysis.dependency;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Extent;
import dev.weft.analysis.Mentions;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.program.Expr;
import dev.weft.program.Range;
import dev.weft.program.Statement;
import dev.weft.program.Subscript;
import dev.weft.program.Subscripts;
import dev.weft.program.Target;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one iteration of a {@code parfor} on terms instead of values, and records how it uses what it assigns. */
final class BodyWalk {
    /** @param assigned whether this iteration has assigned the whole variable */
    private record Binding(Term value, Term assigned) {}

    /** What a walk finds. */
    record Findings(Term.Counter counter, Map<String, Usage> usages, Map<String, List<Touch>> reads) {
        /** Every place where the body reads cells of a variable, which it need not assign. */
        List<Touch> reads(String variable) {
            return reads.getOrDefault(variable, List.of());
        }
    }

    private final Updates updates;
    private final Mentions mentions;

    /** In the order of their first assignments, so the loop's variable comes first. */
    private final Map<String, Usage> usages = new LinkedHashMap<>();

    private final Map<String, List<Touch>> reads = new HashMap<>();
    private final Map<String, Term> inputs = new HashMap<>();
    private final Map<String, Binding> bindings = new HashMap<>();
    /** What the variables were that the innermost branch or loop has assigned since its body began. */
    private Map<String, Binding> replaced = new HashMap<>();

    /**
     * The variables of which a loop that starts here has something to forget. The others are unknown since the head of
     * the loop around it, and have not been touched since.
     */
    private Set<String> known = new HashSet<>();

    private Term reached = Term.Certainty.ALWAYS;

    /** The latest statement's number among the {@link #mentions}. */
    private int position;

    private BodyWalk(Statement.Parfor loop, Updates updates) {
        this.updates = updates;
        this.mentions = new Mentions(loop);
    }

    static Findings of(Statement.Parfor loop, Updates updates) {
        return new BodyWalk(loop, updates).iteration(loop);
    }

    private Findings iteration(Statement.Parfor loop) {
        // The bounds are evaluated before the loop, where every variable is still an input.
        Range range = loop.range();
        Term.Counter counter = new Term.Counter(
                evaluate(range.from()),
                evaluate(range.to()),
                range.step() == null ? null : evaluate(range.step()),
                range.truncates(),
                0);
        for (String name : mentions.assigned()) {
            usages.put(name, new Usage());
            bindings.put(name, new Binding(new Term.Unknown(), Term.Certainty.NEVER));
            known.add(name);
        }
        reads.clear();
        write(loop.targets().get(0), counter);
        walk(loop.body());
        return new Findings(counter, usages, reads);
    }

    private void walk(List<Statement> statements) {
        for (Statement statement : statements) {
            int number = ++position;
            if (statement instanceof Statement.Assign assign) {
                assign(assign);
            } else if (statement instanceof Statement.If branch) {
                branch(branch, number);
            } else if (statement instanceof Statement.While loop) {
                Set<String> outer = forget(number);
                adopt(nested(number, evaluate(loop.condition()), loop.body(), null), false);
                leave(number, outer);
            } else if (statement instanceof Statement.RangeLoop loop) {
                rangeLoop(loop, number);
            } else if (statement instanceof Statement.MultiAssign assign) {
                evaluate(assign.call());
                for (Target target : assign.targets()) {
                    write(target, new Term.Unknown());
                }
            } else {
                evaluate(((Statement.Evaluate) statement).call());
            }
        }
    }

    private void assign(Statement.Assign assign) {
        write(assign.target(), evaluate(assign.value()));
        List<Statement.Contribute> contributions = updates.contributions(assign);
        if (!contributions.isEmpty()) {
            BinaryOp family =
                    requireNonNull(Updates.familyOf(contributions.get(0).op()));
            requireNonNull(usages.get(assign.target().name())).addUpdate(family);
        }
    }

    private void branch(Statement.If branch, int number) {
        Term condition = evaluate(branch.condition());
        Map<String, Binding> whenTrue = nested(number, condition, branch.whenTrue(), null);
        Map<String, Binding> whenFalse = nested(number, Term.not(condition), branch.whenFalse(), null);
        Set<String> changed = new HashSet<>(whenTrue.keySet());
        changed.addAll(whenFalse.keySet());
        for (String name : changed) {
            Binding before = binding(name);
            Binding yes = whenTrue.getOrDefault(name, before);
            Binding no = whenFalse.getOrDefault(name, before);
            bind(
                    name,
                    new Binding(
                            Term.choice(condition, yes.value(), no.value()),
                            Term.choice(condition, yes.assigned(), no.assigned())));
        }
    }

    private void rangeLoop(Statement.RangeLoop loop, int number) {
        Range range = loop.range();
        Term from = evaluate(range.from());
        Term to = evaluate(range.to());
        Term step = range.step() == null ? null : evaluate(range.step());
        if (loop instanceof Statement.Parfor parfor) {
            parfor.options().map(option -> {
                evaluate(option);
                return option;
            });
        }
        Set<String> outer = forget(number);
        Term runs = step == null ? Term.Certainty.ALWAYS : runsAtAll(from, to, step);
        Entry entry = new Entry(loop.targets().get(0), Term.counter(from, to, step, range.truncates()));
        adopt(nested(number, runs, loop.body(), entry), step == null);
        leave(number, outer);
    }

    private static Term runsAtAll(Term from, Term to, Term step) {

        return Term.choice(
                Term.binary(BinaryOp.GREATER, step, new Term.Constant(new IntValue(0))),
                Term.binary(BinaryOp.LESS_EQUAL, from, to),
                Term.binary(BinaryOp.GREATER_EQUAL, from, to));
    }

    /** The assignment with which each pass through a loop's body begins. */
    private record Entry(Target variable, Term value) {}

    /** Walks a body that runs only under a condition, and returns what it assigned for the statements after its owner. */
    private Map<String, Binding> nested(int owner, Term condition, List<Statement> body, @Nullable Entry entry) {
        Map<String, Binding> outer = replaced;
        Term outerReached = reached;
        replaced = new HashMap<>();
        reached = condition == Term.Certainty.ALWAYS ? reached : Term.and(reached, condition);
        if (entry != null) {
            write(entry.variable(), entry.value());
        }
        walk(body);
        Map<String, Binding> assigned = new HashMap<>();
        for (Map.Entry<String, Binding> old : replaced.entrySet()) {
            Binding latest = requireNonNull(bindings.put(old.getKey(), old.getValue()));
            if (mentions.isMentionedAfter(owner, old.getKey())) {
                assigned.put(old.getKey(), latest);
            }
        }
        replaced = outer;
        reached = outerReached;
        return assigned;
    }

    /** At the head of a loop, whatever it assigns may hold what any earlier pass left. Returns what was {@link #known}. */
    private Set<String> forget(int loop) {
        Set<String> outer = known;
        known = new HashSet<>();
        for (String name : outer) {
            if (mentions.isReplacedIn(loop, name)) {
                blur(name, false);
            }
        }
        return outer;
    }

    private void leave(int loop, Set<String> outer) {
        for (String name : known) {
            if (mentions.isMentionedAfter(loop, name)) {
                outer.add(name);
            }
        }
        known = outer;
    }

    /** After a loop, the terms of its passes are out of scope. */
    private void adopt(Map<String, Binding> assigned, boolean ranAtLeastOnce) {
        for (Map.Entry<String, Binding> entry : assigned.entrySet()) {
            blur(entry.getKey(), ranAtLeastOnce && entry.getValue().assigned() == Term.Certainty.ALWAYS);
        }
    }

    private void blur(String name, boolean assigned) {
        Term before = binding(name).assigned();
        Term now = assigned || before == Term.Certainty.ALWAYS
                ? Term.Certainty.ALWAYS
                : Term.binary(BinaryOp.OR, before, new Term.Unknown());
        bind(name, new Binding(new Term.Unknown(), now));
    }

    private Binding binding(String name) {
        return requireNonNull(bindings.get(name), name);
    }

    private void bind(String name, Binding binding) {
        replaced.putIfAbsent(name, requireNonNull(bindings.put(name, binding)));
    }

    private void write(Target target, Term value) {
        Subscripts subscripts = target.subscripts();
        touch(
                target.name(),
                subscripts == null ? Touch.Kind.WRITE_WHOLE : Touch.Kind.WRITE_SLICE,
                subscripts,
                target.span());
        if (subscripts == null) {
            bind(target.name(), new Binding(value, Term.Certainty.ALWAYS));
        }
    }

    private void touch(String name, Touch.Kind kind, @Nullable Subscripts subscripts, Span span) {
        Touch.Interval rows = subscripts == null ? null : evaluate(subscripts.rows());
        Touch.Interval cols = subscripts == null ? null : evaluate(subscripts.cols());
        Usage usage = usages.get(name);
        Touch touch = new Touch(
                kind,
                rows,
                cols,
                reached,
                usage == null ? Term.Certainty.NEVER : binding(name).assigned(),
                span);
        if (usage != null) {
            usage.add(touch);
            known.add(name);
        }
        if (kind == Touch.Kind.READ) {
            reads.putIfAbsent(name, new ArrayList<>());
            requireNonNull(reads.get(name)).add(touch);
        }
    }

    private Touch.@Nullable Interval evaluate(Subscript subscript) {
        if (subscript.from() == null) {
            return null;
        }
        Term from = evaluate(subscript.from());
        return new Touch.Interval(from, subscript.to() == null ? from : evaluate(subscript.to()));
    }

    private Term evaluate(Expr expr) {
        if (expr instanceof Expr.Literal literal && literal.value() instanceof Scalar scalar) {
            return new Term.Constant(scalar);
        }
        if (expr instanceof Expr.Variable variable) {
            String name = variable.name();
            touch(name, Touch.Kind.READ, null, variable.span());
            return usages.containsKey(name) ? binding(name).value() : input(name, new Term.Input(name));
        }
        if (expr instanceof Expr.Unary unary) {
            return Term.unary(unary.op(), evaluate(unary.operand()));
        }
        if (expr instanceof Expr.Binary binary) {
            return Term.binary(binary.op(), evaluate(binary.left()), evaluate(binary.right()));
        }
        if (expr instanceof Expr.Select select) {
            return Term.choice(evaluate(select.condition()), evaluate(select.whenTrue()), evaluate(select.whenFalse()));
        }
        if (expr instanceof Expr.Index index && index.target() instanceof Expr.Variable variable) {
            touch(variable.name(), Touch.Kind.READ, index.subscripts(), index.span());
            return new Term.Unknown();
        }
        if (expr instanceof Expr.BuiltinCall call && call.arguments().size() == 1) {
            return evaluateCall(call, call.arguments().get(0).value());
        }
        for (Expr child : expr.children()) {
            evaluate(child);
        }
        return new Term.Unknown();
    }

    private Term evaluateCall(Expr.BuiltinCall call, Expr argument) {
        Extent extent = Extent.of(call);
        if (extent != null && argument instanceof Expr.Variable variable) {
            String name = variable.name();
            touch(name, Touch.Kind.MEASURE, null, call.span());
            return usages.containsKey(name) && mentions.isReplacedIn(0, name)
                    ? new Term.Unknown()
                    : input(name + " " + extent, new Term.Size(name, extent));
        }
        Term operand = evaluate(argument);
        return switch (call.name()) {
            case "as.integer" -> Term.cast(ValueType.INT, operand);
            case "as.double" -> Term.cast(ValueType.DOUBLE, operand);
            default -> new Term.Unknown();
        };
    }

    /** Keeps one term for each input, so that two mentions are known to be equal. */
    private Term input(String key, Term term) {
        Term known = inputs.putIfAbsent(key, term);
        return known == null ? term : known;
    }
}
