package dev.weft.exec.interpreter;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.data.BooleanValue;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.FusedContribution;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.Sources;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the statements of a planned block, which have no bodies, into steps. */
final class SimpleSteps {
    private final Unit unit;
    private final EvaluatorBuilder evaluators;
    private final Set<String> dying;

    private SimpleSteps(Statement statement, Unit unit, Set<String> dying, Map<Expr, Integer> given) {
        this.unit = unit;
        this.evaluators = new EvaluatorBuilder(unit, lastUses(statement, dying), given, statement.span());
        this.dying = dying;
    }

    /** @param dying the variables that are not read after the statement */
    static Step build(Statement statement, Unit unit, Set<String> dying, Map<Expr, Integer> given) {
        SimpleSteps steps = new SimpleSteps(statement, unit, dying, given);
        if (statement instanceof Statement.Assign assign) {
            return assign.target().subscripts() == null ? steps.assign(assign) : steps.update(assign);
        }
        if (statement instanceof Statement.MultiAssign multi) {
            return steps.multiAssign(multi);
        }
        if (statement instanceof Statement.Contribute contribution) {
            return steps.contribute(contribution);
        }
        return steps.evaluators.build(((Statement.Evaluate) statement).call())::evaluate;
    }

    private static Set<String> lastUses(Statement statement, Set<String> dying) {
        Set<String> spent = new HashSet<>(dying);
        for (Target target : statement.targets()) {
            if (!Names.replaces(statement, target)) {
                spent.remove(target.name());
            } else if (statement instanceof Statement.Assign) {
                spent.add(target.name());
            }
        }
        Map<String, Integer> reads = Names.countReads(List.of(statement));
        spent.removeIf(name -> reads.getOrDefault(name, 0) != 1);
        return spent;
    }

    private Step assign(Statement.Assign statement) {
        Evaluator value =
                evaluators.buildAssigned(statement.value(), statement.target().name());
        Sources sources = Sources.of(statement.value(), unit, dying);
        int slot = unit.slot(statement.target().name());
        return table -> table.assign(slot, value.evaluate(table), sources);
    }

    private Step update(Statement.Assign statement) {
        Slice slice = new Slice(statement.target());
        Sources sources = Sources.of(statement.value(), unit, Set.of());
        if (statement.value() instanceof Expr.Planned planned
                && planned.instruction() instanceof Instruction.Fused fused
                && fused.region().isCellWise()) {
            return updateInPlace(slice, planned, fused.compile(), sources);
        }
        Evaluator evaluator = evaluators.build(statement.value());
        boolean fresh = Sources.isFresh(statement.value());
        return table -> {
            Value value = evaluator.evaluate(table);
            slice.write(table, slice.select(table), value, sources);
            if (fresh) {
                slice.recycle(table, value);
            }
        };
    }

    /** A chain that ends in a slice is computed straight into it. */
    private Step updateInPlace(Slice slice, Expr.Planned expr, RegionKernel kernel, Sources sources) {
        Operands operands = evaluators.operands(expr.inputs());
        Evaluator evaluator = table -> {
            Value[] inputs = operands.evaluate(table);
            Region region = slice.select(table);
            DenseMatrix target = table.writable(slice.slot);
            try {
                boolean stored = target != null && kernel.runInto(inputs, target.slice(region), table.workspace);
                Value value = stored ? BooleanValue.TRUE : kernel.run(inputs, table.workspace);
                // A write may give the variable a copy, after which a view of its former cells would pass for a
                // temporary.
                operands.recycle(inputs, value, table);
                if (!stored) {
                    slice.write(table, region, value, sources);
                    slice.recycle(table, value);
                }
            } catch (ScriptError e) {
                throw e.at(expr.span());
            }
            return BooleanValue.TRUE;
        };
        return unit.observer.timed(expr, evaluator)::evaluate;
    }

    private Step multiAssign(Statement.MultiAssign statement) {
        Evaluator call = evaluators.results(statement.call());
        Sources sources = Sources.of(statement.call(), unit, Set.of());
        int count = statement.targets().size();
        int[] slots = new int[count];
        @Nullable Slice[] slices = new Slice[count];
        for (int i = 0; i < count; i++) {
            Target target = statement.targets().get(i);
            slots[i] = unit.slot(target.name());
            slices[i] = target.subscripts() == null ? null : new Slice(target);
        }
        return table -> {
            List<Value> results = ((ListValue) call.evaluate(table)).entries();
            // Ownership is settled for all first, since storing one may change or recycle what another shares.
            Value[] values = new Value[count];
            boolean[] owned = new boolean[count];
            for (int i = 0; i < count; i++) {
                values[i] = table.detachIfNeeded(results.get(i), sources);
                owned[i] = table.claim(values[i], sources, -1);
                for (int j = 0; j < results.size(); j++) {
                    owned[i] &= j == i || !SymbolTable.mayShare(values[i], results.get(j));
                }
            }
            for (int i = 0; i < count; i++) {
                Slice slice = slices[i];
                if (slice == null) {
                    table.put(slots[i], values[i], owned[i]);
                } else {
                    slice.write(table, slice.select(table), values[i], sources);
                }
            }
        };
    }

    private Step contributeChain(Statement.Contribute statement, Expr.Planned expr, FusedRegion chain) {
        FusedContribution contribution = new FusedContribution(statement, chain);
        int slot = unit.slot(statement.target().name());
        Evaluator evaluator = evaluators.operands(expr.inputs()).into(statement.span(), (inputs, table) -> {
            contribution.add(inputs, (Accumulator) requireNonNull(table.shared(slot)), table.workspace);
            return BooleanValue.TRUE;
        });
        return unit.observer.timed(expr, evaluator)::evaluate;
    }

    private Step contribute(Statement.Contribute statement) {
        if (statement.target().subscripts() == null
                && statement.value() instanceof Expr.Planned planned
                && planned.instruction() instanceof Instruction.Fused fused
                && fused.isOnStrips()
                && fused.region().isCellWise()) {
            return contributeChain(statement, planned, fused.region());
        }
        Evaluator evaluator = evaluators.build(statement.value());
        boolean fresh = Sources.isFresh(statement.value());
        int slot = unit.slot(statement.target().name());
        Slice slice = statement.target().subscripts() == null ? null : new Slice(statement.target());
        return table -> {
            Value value = evaluator.evaluate(table);
            Accumulator accumulator = (Accumulator) requireNonNull(table.shared(slot));
            try {
                if (slice == null) {
                    accumulator.add(statement, value, fresh);
                } else {
                    accumulator.add(statement, slice.select(table), value);
                }
            } catch (ScriptError e) {
                throw e.at(statement.span());
            }
        };
    }

    /** A target with subscripts. */
    private final class Slice {
        final int slot;
        private final Selector selector;
        private final Span span;

        Slice(Target target) {
            this.slot = unit.slot(target.name());
            this.selector = new Selector(requireNonNull(target.subscripts()), evaluators, target.span());
            this.span = target.span();
        }

        Region select(SymbolTable table) {
            return selector.select(table.shape(slot, span), table);
        }

        void write(SymbolTable table, Region region, Value value, Sources sources) {
            Value target = table.shape(slot, span);
            Value stored = value;
            if (target instanceof ListValue) {
                // A list keeps the value itself, where a grid takes a copy of its cells.
                stored = table.detachIfNeeded(value, sources);
                table.claim(stored, sources, -1);
            }
            try {
                table.update(slot, region, Slices.conform(target, region, stored), span);
            } catch (ScriptError e) {
                throw e.at(span);
            }
        }

        /** For a temporary that has been written. */
        void recycle(SymbolTable table, Value value) {
            if (value instanceof DenseMatrix dense && table.peek(slot) instanceof Matrix) {
                table.workspace.recycle(dense);
            }
        }
    }
}
