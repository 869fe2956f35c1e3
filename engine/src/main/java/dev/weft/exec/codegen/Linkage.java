package dev.weft.exec.codegen;

import static java.util.Objects.requireNonNull;

import dev.weft.data.IntValue;
import dev.weft.data.Value;
import dev.weft.exec.interpreter.StepBuilder;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.step.Densification;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ties a compiled loop to one worker's slots and blocks. Compiled code calls these methods for all but arithmetic. */
final class Linkage {
    final CompiledLoop.Code code;

    private final int[] slots;
    private final List<Object> sites;
    private final Step[] delegated;

    /** For each of those that is a {@code parfor} with compiled code too. */
    private final @Nullable ParforGuard[] guards;

    Linkage(CompiledLoop loop, Unit unit) {
        this.code = loop.code();
        this.slots = unit.slots(loop.variables());
        this.sites = loop.sites();
        this.delegated = new Step[loop.delegated().size()];
        this.guards = new ParforGuard[delegated.length];
        for (int i = 0; i < delegated.length; i++) {
            delegated[i] = StepBuilder.block(unit, loop.delegated().get(i));
        }
    }

    @Nullable
    Value load(SymbolTable table, int variable) {
        return table.held(slots[variable]);
    }

    void spill(SymbolTable table, int variable, int tag, long whole, double number) {
        if (tag != NumberKind.NONE.ordinal()) {
            table.borrow(slots[variable], NumberKind.box(tag, whole, number));
        }
    }

    void read(SymbolTable table, int variable, int site) {
        table.get(slots[variable], (Span) sites.get(site));
    }

    CellAccess access(SymbolTable table, int variable) {
        return new CellAccess(table, slots[variable], sites);
    }

    void delegate(SymbolTable table, int block) {
        table.context.poll();
        delegated[block].run(table);
    }

    boolean admits(SymbolTable table, int block, int site, long first, long step, long count) {
        ParforGuard guard = guards[block];
        if (guard == null) {
            guard = new ParforGuard(table.unit, (Statement.Parfor) sites.get(site));
            guards[block] = guard;
        }
        return guard.admits(table, first, step, count);
    }

    void contribute(SymbolTable table, int variable, int site, int tag, long whole, double number) {
        Accumulator accumulator = (Accumulator) requireNonNull(table.shared(slots[variable]));
        Statement.Contribute statement = (Statement.Contribute) sites.get(site);
        if (tag == NumberKind.DOUBLE.ordinal()) {
            accumulator.addDouble(statement, number);
        } else if (tag == NumberKind.INT.ordinal()) {
            accumulator.addInt(statement, whole);
        } else {
            accumulator.add(statement, NumberKind.box(tag, whole, number), true);
        }
    }

    void poll(SymbolTable table) {
        table.context.poll();
    }

    boolean beginFill(SymbolTable table, int variable) {
        return Densification.begin(table, slots[variable]);
    }

    void endFill(SymbolTable table, int variable) {
        Densification.end(table, slots[variable]);
    }

    void endLoop(SymbolTable table, int depth) {
        table.invariants.forget(depth);
    }

    /** @param parfor the site of the one whose iteration is running, with this value, or -1 */
    ScriptError place(ScriptError error, int site, int parfor, long value) {
        error.at(sites.get(site) instanceof Statement statement ? statement.span() : (Span) sites.get(site));
        return parfor < 0 ? error : ((Statement.Parfor) sites.get(parfor)).leftBy(error, new IntValue(value));
    }
}
