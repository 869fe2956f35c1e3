package dev.weft.optimize.cost;

import static dev.weft.kernel.region.StripBackend.NANOS_PER_CELL;

import dev.weft.analysis.FactFlow;
import dev.weft.analysis.Names;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.region.StripBackend;
import dev.weft.program.Expr;
import dev.weft.program.Operations;
import dev.weft.program.Program;
import dev.weft.program.Range;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.runtime.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Estimates the time and memory of statements from the shapes that flow through them, and builds their plan tree. */
final class CostModel implements FactFlow.Observer {
    private static final double NANOS_PER_NODE = 10;
    private static final double NANOS_PER_BUILTIN_CELL = 3;
    private static final long GUESSED_ITERATIONS = 100;

    /** A loop or a call whose statements are being seen. */
    private static final class Open {
        final List<PlanTree> children = new ArrayList<>();
        double nanos;
        double peakBytes;
        boolean guessed;
    }

    private final Deque<Open> open = new ArrayDeque<>(List.of(new Open()));
    private final IdentityHashMap<Expr, Fact> facts = new IdentityHashMap<>();

    /** The size of each value, where one of unknown shape counts as large as its largest operand. */
    private final IdentityHashMap<Expr, Double> sizes = new IdentityHashMap<>();

    private final Map<String, Double> variableSizes = new HashMap<>();
    private final Map<String, Double> allocated = new HashMap<>();
    private final IdentityHashMap<Expr, CostModel> callees = new IdentityHashMap<>();
    private double heldBytes;
    private double statementBytes;
    private double chainBytes;

    /** One iteration of a loop, given the facts at its start. */
    static PlanTree ofBody(Program program, Statement.RangeLoop loop, long iterations, Map<String, Fact> variables) {
        CostModel model = new CostModel();
        FactFlow.through(program, loop.body(), variables, model);
        return model.close(label(loop), loop.span(), iterations);
    }

    private static String label(Statement.Loop loop) {
        if (loop instanceof Statement.RangeLoop counted) {
            return (loop instanceof Statement.Parfor ? "parfor " : "for ") + counted.variable();
        }
        return "while";
    }

    private PlanTree close(String label, Span span, long iterations) {
        Open closed = open.pop();
        return new PlanTree(label, span, iterations, closed.nanos, closed.peakBytes, closed.guessed, closed.children);
    }

    private void include(PlanTree child) {
        Open parent = open.element();
        parent.children.add(child);
        parent.nanos += child.nanos() * (child.iterations() == Fact.UNKNOWN ? GUESSED_ITERATIONS : child.iterations());
        parent.guessed |= child.guessed() || child.iterations() == Fact.UNKNOWN;
    }

    @Override
    public void before(Statement statement, Map<String, Fact> variables) {
        statementBytes = 0;
        chainBytes = 0;
        if (statement instanceof Statement.Loop) {
            open.push(new Open());
        }
    }

    @Override
    public void after(Statement statement, Map<String, Fact> variables) {
        if (statement instanceof Statement.Loop loop) {
            PlanTree tree = close(label(loop), loop.span(), iterations(loop));
            include(tree);
            reach(tree.bytes());
            return;
        }
        reach(heldBytes + statementBytes + chainBytes);
        if (statement instanceof Statement.Assign assign && assign.target().subscripts() == null) {
            double size = sizes.getOrDefault(assign.value(), 0.0);
            variableSizes.put(assign.target().name(), size);
            allocate(assign.target().name(), isView(assign.value()) ? 0 : size);
        } else if (statement instanceof Statement.Contribute contribution) {
            // A leaf's partial result, and a finished subtree that waits for its sibling.
            allocate(contribution.target().name(), 2 * sizes.getOrDefault(contribution.value(), 0.0));
        } else if (statement instanceof Statement.MultiAssign multi) {
            for (Target target : multi.targets()) {
                allocate(target.name(), size(variables.getOrDefault(target.name(), Fact.ANY), 0));
            }
        }
    }

    private void allocate(String variable, double bytes) {
        Double replaced = allocated.put(variable, bytes);
        heldBytes += bytes - (replaced == null ? 0 : replaced);
    }

    private void reach(double bytes) {
        open.element().peakBytes = Math.max(open.element().peakBytes, bytes);
    }

    private long iterations(Statement.Loop loop) {
        if (!(loop instanceof Statement.RangeLoop counted)) {
            return Fact.UNKNOWN;
        }
        return iterations(counted.range(), bound -> facts.getOrDefault(bound, Fact.ANY));
    }

    static long iterations(Range range, Function<Expr, Fact> facts) {
        if (FactFlow.variableOf(range, facts).type() != ValueType.INT) {
            return Fact.UNKNOWN;
        }
        long from = facts.apply(range.from()).asSize();
        long to = facts.apply(range.to()).asSize();
        long step = range.step() == null ? 1 : facts.apply(range.step()).asSize();
        return from == Fact.UNKNOWN || to == Fact.UNKNOWN || step < 1 ? Fact.UNKNOWN : Math.abs(to - from) / step + 1;
    }

    @Override
    public FactFlow.Observer call(Expr.FunctionCall call) {
        CostModel callee = new CostModel();
        callees.put(call, callee);
        return callee;
    }

    @Override
    public void expression(Expr expr, Fact fact) {
        double largest = expr instanceof Expr.Variable variable ? variableSizes.getOrDefault(variable.name(), 0.0) : 0;
        for (Expr child : expr.children()) {
            largest = Math.max(largest, sizes.getOrDefault(child, 0.0));
        }
        double size = size(fact, largest);
        facts.put(expr, fact);
        sizes.put(expr, size);
        Open current = open.element();
        current.guessed |= !fact.type().isScalar() && !fact.hasShape() && !expr.calls("print");
        if (expr instanceof Expr.FunctionCall call) {
            // A call that is not followed is a recursive one.
            CostModel callee = callees.remove(call);
            PlanTree tree = callee != null
                    ? callee.close("call " + call.name(), call.span(), 1)
                    : new PlanTree("recursive call " + call.name(), call.span(), 1, 0, 0, true, List.of());
            include(tree);
            statementBytes += tree.bytes();
        } else if (isView(expr)) {
            current.nanos += NANOS_PER_NODE;
        } else if (Operations.isCellWise(expr) && fact.isMatrix()) {
            current.nanos += NANOS_PER_NODE + NANOS_PER_CELL * size / Double.BYTES;
            chainBytes = Math.max(chainBytes, size);
        } else {
            current.nanos += NANOS_PER_NODE + nanos(expr, fact, Math.max(size, largest) / Double.BYTES);
            statementBytes += size;
        }
    }

    private double nanos(Expr expr, Fact fact, double cells) {
        if (expr instanceof Expr.Product product && fact.hasShape()) {
            double multiplications = sizes.getOrDefault(product.left(), 0.0) / Double.BYTES * fact.cols();
            return StripBackend.productCost(cells, multiplications);
        }
        if (expr instanceof Expr.BuiltinCall) {
            return Names.measuredBy(expr) != null ? 0 : NANOS_PER_BUILTIN_CELL * cells;
        }
        return NANOS_PER_CELL * cells;
    }

    private static boolean isView(Expr expr) {
        return expr instanceof Expr.Variable || expr instanceof Expr.Index || expr instanceof Expr.Planned;
    }

    private static double size(Fact fact, double ifUnknown) {
        return fact.type().isScalar() || fact.hasShape() ? fact.bytes() : ifUnknown;
    }
}
