package dev.weft.exec.interpreter;

import dev.weft.analysis.Names;
import dev.weft.exec.step.Densification;
import dev.weft.exec.step.SparseOperands;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Turns the control flow of one unit into steps. */
public final class StepBuilder {

    private StepBuilder() {}

    /** All the statements of a unit. This gives it its slots, so it comes before the first symbol table. */
    public static Step body(Unit unit) {
        return sequence(unit, unit.statements, unit.scope);
    }

    public static Step sequence(Unit unit, List<Statement> statements, Scope scope) {
        return sequence(unit, Blocks.split(statements, scope));
    }

    public static Step sequence(Unit unit, List<Blocks.Block> blocks) {
        Step[] steps = new Step[blocks.size()];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = block(unit, blocks.get(i));
        }
        if (steps.length == 1) {
            return steps[0];
        }
        return table -> {
            for (Step step : steps) {
                step.run(table);
            }
        };
    }

    /** The step of one of the blocks that {@link Blocks#split} gives. */
    public static Step block(Unit unit, Blocks.Block part) {
        List<Statement> block = part.statements();
        Scope scope = part.scope();
        Statement first = block.get(0);
        if (!Blocks.isCompound(first)) {
            return new BasicBlock(unit, block, scope);
        }
        Step step = unit.observer.located(first.span(), compound(unit, first, scope));
        int[] released = dyingSlots(unit, part);
        return table -> {
            try {
                step.run(table);
            } catch (OutOfMemoryError e) {
                throw MemoryGuard.explain(e).at(first.span());
            }
            table.release(released);
        };
    }

    /** Those of the block's variables that are not read after it. */
    public static int[] dyingSlots(Unit unit, Blocks.Block block) {
        Set<String> dying = Names.mentionedIn(block.statements());
        dying.removeAll(block.scope().liveAfter());
        return unit.slots(dying);
    }

    /** The scope in which the condition or the range of a compound statement is evaluated. */
    public static Scope headerScope(Statement statement, Scope scope) {
        return scope.withLiveAfter(Names.mentionedIn(List.of(statement)));
    }

    private static Step compound(Unit unit, Statement statement, Scope scope) {
        Scope header = headerScope(statement, scope);
        if (statement instanceof Statement.If branch) {
            return branch(unit, branch, scope, header);
        }
        Statement.Loop loop = (Statement.Loop) statement;
        Step step = Densification.hiddenIn(loop, unit, unit.loops.build(unit, loop, scope, header));
        return scope.loops().isEmpty() ? new SparseOperands(loop, unit, step) : step;
    }

    private static Step branch(Unit unit, Statement.If branch, Scope scope, Scope header) {
        Predicate<SymbolTable> condition = new Header(unit, header).condition(branch.condition());
        Step whenTrue = sequence(unit, branch.whenTrue(), scope);
        // An `else if` shares the scopes, since finding its own would go through the rest of the chain at each link.
        Step whenFalse = branch.whenFalse().size() == 1 && branch.whenFalse().get(0) instanceof Statement.If next
                ? unit.observer.located(next.span(), branch(unit, next, scope, header))
                : sequence(unit, branch.whenFalse(), scope);
        return table -> (condition.test(table) ? whenTrue : whenFalse).run(table);
    }
}
