package dev.weft.exec.codegen;

import dev.weft.analysis.Effects;
import dev.weft.analysis.FactFlow;
import dev.weft.analysis.Names;
import dev.weft.analysis.dependency.ParforAnalysis;
import dev.weft.builtin.Cast;
import dev.weft.builtin.Effect;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.exec.run.Run;
import dev.weft.kernel.operator.Fact;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.program.Subscript;
import dev.weft.program.Subscripts;
import dev.weft.program.Target;
import dev.weft.program.UnitSequence;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out, from the types at a loop's entry, which of its variables can be unboxed and which blocks compiled. */
final class LoopTyping implements FactFlow.Observer {
    /** Handing a block to the interpreter costs about as much as compiling this many nodes saves. */
    private static final int NODES_PER_DELEGATION = 12;

    private static final int GUESSED_ITERATIONS = 10;
    private static final double GUESSED_BRANCH_SHARE = 0.1;

    private final Effects effects;
    private final ParforAnalysis.Result loops;
    private final IdentityHashMap<Expr, Fact> facts = new IdentityHashMap<>();
    private final IdentityHashMap<Target, Fact> targets = new IdentityHashMap<>();
    private final Set<String> unboxed;
    private final Set<String> indexed = new HashSet<>();
    private double gain;

    /** The parameters are as for {@link LoopCompiler#compile}. */
    LoopTyping(Run run, Statement.Loop loop, Map<String, Fact> entry, boolean fractional) {
        this.effects = run.effects();
        this.loops = run.loops();
        // A range is evaluated before the compiled code starts.

        Statement compiled = loop;
        if (loop instanceof Statement.RangeLoop counted) {
            Expr bound = new Expr.Literal(fractional ? new DoubleValue(0.5) : new IntValue(1), loop.span());
            compiled = new Statement.For(counted.variable(), new UnitSequence(bound, bound), loop.body(), loop.span());
        }
        this.unboxed = Names.mentionedIn(List.of(compiled));
        entry.forEach((name, fact) -> requireNumber(name, fact));
        FactFlow.through(run.program(), List.of(compiled), entry, this);
        unboxed.removeAll(indexed);
    }

    private void requireNumber(String name, Fact fact) {
        if (NumberKind.of(fact) == NumberKind.NONE) {
            unboxed.remove(name);
        }
    }

    @Override
    public void after(Statement statement, Map<String, Fact> variables) {
        for (Target target : statement.targets()) {
            Fact fact = variables.getOrDefault(target.name(), Fact.ANY);
            targets.merge(target, fact, Fact::join);
            if (target.subscripts() != null) {
                indexed.add(target.name());
            } else if (statement instanceof Statement.Contribute) {
                unboxed.remove(target.name());
            } else if (!(statement instanceof Statement.Loop)) {
                requireNumber(target.name(), fact);
            }
        }
    }

    @Override
    public void expression(Expr expr, Fact fact) {
        facts.merge(expr, fact, Fact::join);
        if (expr instanceof Expr.Variable variable) {
            requireNumber(variable.name(), fact);
        } else if (expr instanceof Expr.Index index && index.target() instanceof Expr.Variable variable) {
            indexed.add(variable.name());
        } else if (Names.measuredBy(expr) != null) {
            indexed.add(Names.measuredBy(expr));
        }
    }

    Set<String> unboxed() {
        return unboxed;
    }

    /** The variables whose cells or size the loop asks for. */
    Set<String> indexed() {
        return indexed;
    }

    NumberKind kind(Expr expr) {
        return NumberKind.of(fact(expr));
    }

    private Fact fact(Expr expr) {
        return facts.getOrDefault(expr, Fact.ANY);
    }

    /** Whether compiling the loop gains more than handing its other blocks back to the interpreter costs. */
    boolean pays(Statement.Loop loop, Scope inside) {
        weigh(loop.body(), inside, 1);
        return gain > 0 && (!(loop instanceof Statement.While test) || isScalar(test.condition()));
    }

    private void weigh(List<Statement> statements, Scope scope, double runs) {
        for (Blocks.Block block : Blocks.split(statements, scope)) {
            if (!compiles(block.statements())) {
                gain -= runs * NODES_PER_DELEGATION;
                continue;
            }
            for (Statement statement : block.statements()) {
                for (Expr expr : statement.expressions()) {
                    expr.forEachNode(node -> gain += runs);
                }
                for (List<Statement> body : statement.bodies()) {
                    weigh(
                            body,
                            scope,
                            runs * (statement instanceof Statement.Loop ? GUESSED_ITERATIONS : GUESSED_BRANCH_SHARE));
                }
            }
        }
    }

    /**
     * A block is compiled whole or not at all. Its plan depends on all its statements, so the interpreter has to get the
     * same block from compiled code as it would have run itself.
     */
    boolean compiles(List<Statement> block) {
        for (Statement statement : block) {
            if (!compiles(statement)) {
                return false;
            }
        }
        return true;
    }

    private boolean compiles(Statement statement) {
        if (statement instanceof Statement.MultiAssign) {
            return false;
        }
        if (statement instanceof Statement.Parfor loop) {
            return compilesAsFor(loop);
        }
        if (statement instanceof Statement.Evaluate check) {
            return isNumber(check.call()) || isKnownMatrix(check.call());
        }
        if (statement instanceof Statement.For loop
                && (!unboxed.contains(loop.variable())
                        || effects.of(loop.body()).contains(Effect.DRAWS))) {
            return false;
        }
        if (Blocks.isCompound(statement)) {
            return areScalars(statement.expressions());
        }
        Target target = statement.targets().get(0);
        if (!isNumber(statement.expressions().get(0))) {
            return false;
        }
        if (target.subscripts() != null) {
            return selectsCell(targets.getOrDefault(target, Fact.ANY), target.subscripts());
        }
        return statement instanceof Statement.Contribute || unboxed.contains(target.name());
    }

    /** See {@link ParforGuard}. */
    private boolean compilesAsFor(Statement.Parfor loop) {
        boolean[] fits = {
            loop.options().leavesAllToThePlanner()
                    && unboxed.contains(loop.variable())
                    && areScalars(loop.expressions())
                    && countsInInts(loop)
        };
        Statement.forEach(
                loop.body(),
                statement ->
                        fits[0] &= !(statement instanceof Statement.Loop || statement instanceof Statement.Contribute)
                                && compiles(statement));
        return fits[0];
    }

    boolean isProven(Statement.Parfor loop) {
        return loops.loop(loop).isProven();
    }

    boolean countsInInts(Statement.RangeLoop loop) {
        boolean ints = true;
        for (Expr bound : loop.expressions()) {
            ints &= kind(bound) == NumberKind.INT;
        }
        return ints || loop.range().truncates();
    }

    /** The check that an inlined function's argument is a matrix, which is left with nothing to do but be a read. */
    boolean isKnownMatrix(Expr check) {
        return check instanceof Expr.Planned conversion
                && fact(check).isMatrix()
                && conversion.inputs().get(0) instanceof Expr.Variable variable
                && fact(variable).isMatrix()
                && !unboxed.contains(variable.name());
    }

    private boolean selectsCell(Fact matrix, Subscripts subscripts) {
        return matrix.isMatrix()
                && selectsOne(subscripts.rows(), matrix.rows())
                && selectsOne(subscripts.cols(), matrix.cols());
    }

    private boolean selectsOne(Subscript subscript, long size) {
        return subscript.from() == null ? size == 1 : subscript.isSingle() && isScalar(subscript.from());
    }

    private boolean areScalars(List<Expr> exprs) {
        for (Expr expr : exprs) {
            if (!isScalar(expr)) {
                return false;
            }
        }
        return true;
    }

    private boolean isScalar(Expr expr) {
        return kind(expr).isScalar() && isNumber(expr);
    }

    /** Whether compiled code can compute the expression. */
    private boolean isNumber(Expr expr) {
        if (kind(expr) == NumberKind.NONE) {
            return false;
        }
        if (expr instanceof Expr.Variable variable) {
            return unboxed.contains(variable.name());
        }
        if (expr instanceof Expr.Index index) {
            return index.target() instanceof Expr.Variable && selectsCell(fact(index.target()), index.subscripts());
        }
        if (Names.measuredBy(expr) != null) {
            return fact(expr.children().get(0)).isMatrix();
        }
        if (expr instanceof Expr.BuiltinCall || expr instanceof Expr.Planned) {
            return isConversion(expr) && isNumber(expr.children().get(0));
        }
        boolean computes = expr instanceof Expr.Literal
                || expr instanceof Expr.Unary
                || expr instanceof Expr.Binary
                || expr instanceof Expr.Select;
        for (Expr child : expr.children()) {
            computes = computes && isNumber(child);
        }
        return computes;
    }

    /** Whether it turns a number into one of its own kind, and cannot fail. */
    private boolean isConversion(Expr expr) {
        if (expr.children().size() != 1) {
            return false;
        }
        boolean fromCell = kind(expr.children().get(0)) == NumberKind.CELL;
        Cast cast = Cast.of(expr);
        if (cast == null) {
            return expr instanceof Expr.Planned && fromCell == (kind(expr) == NumberKind.CELL);
        }
        return cast == Cast.MATRIX || (cast.target.isScalar() && fromCell == (cast == Cast.SCALAR));
    }
}
