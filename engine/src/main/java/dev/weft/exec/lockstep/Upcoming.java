package dev.weft.exec.lockstep;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Scalar;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.Nest;
import dev.weft.exec.step.SymbolTable;
import dev.weft.optimize.lockstep.Recurrences;
import dev.weft.program.Statement;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The iterations that a group may begin: those of its cursor, and in a {@link Nest} those of the loop's later entries. */
final class Upcoming {
    /** @param entry the outer variable at the entry to which the first member belongs */
    private record Kept(Group.Code code, Scalar entry, List<Member> members) implements Nest.Begun {}

    private final Group.Code code;
    private final SymbolTable table;
    private final Cursor cursor;
    private final long perEntry;

    /** Null unless the cursor has the whole entry to itself. */
    private final @Nullable Nest nest;

    /** The iterations of this entry, from the cursor's on. It counts only in a nest. */
    private long left;

    /** What the members of one later entry borrow from, and how many entries ahead that is. */
    private @Nullable SymbolTable lender;

    private int lenderAhead;

    /** The cursor has not yet advanced. */
    Upcoming(Group.Code code, Statement.RangeLoop loop, SymbolTable table, Cursor cursor) {
        this.code = code;
        this.table = table;
        this.cursor = cursor;
        this.perEntry = cursor.values.count();
        this.left = perEntry + 1;
        Nest around = table.nest;
        this.nest = around != null
                        && around.isAround(loop)
                        && perEntry <= Recurrences.MOST_LANES
                        && cursor.upcoming() == perEntry
                ? around
                : null;
    }

    boolean areWorthAGroup() {
        return (nest != null && nest.begun != null) || Threshold.LOCKSTEP_MEMBERS.isReachedBy(count() - 1);
    }

    /** Called after each advance of the cursor. */
    void advance() {
        left--;
    }

    /** How many there are, from the cursor's on. */
    long count() {
        long here = cursor.upcoming();
        boolean goesOn = nest != null && here == left - 1;
        return 1
                + here
                + (goesOn ? Math.min(requireNonNull(nest).cursor.upcoming(), Recurrences.MOST_LANES) * perEntry : 0);
    }

    /** If the iteration so many after the cursor's belongs to a later entry, how many that has; else 0. */
    long laterEntrySize(int ahead) {
        return nest == null || ahead < left ? 0 : perEntry;
    }

    /** The variables of the iteration that comes so many after the cursor's. */
    SymbolTable fork(int ahead) {
        table.fit();
        if (nest == null || ahead < left) {
            return fork(table, cursor.variable(ahead), cursor.stream(ahead));
        }
        int entries = (int) (1 + (ahead - left) / perEntry);
        long iteration = (ahead - left) % perEntry;
        RandomStream outer = nest.cursor.stream(entries);
        return fork(
                lender(nest, entries),
                cursor.values.variableAt(iteration),
                outer == null ? null : RandomStream.ofIteration(outer.nextSeed(), iteration));
    }

    private SymbolTable fork(SymbolTable from, Scalar variable, @Nullable RandomStream stream) {
        Context context = table.context;
        SymbolTable own = from.fork(context.fork(stream != null ? stream : context.stream), code.lent(), code.depth());
        own.borrow(code.variable(), variable);
        return own;
    }

    /** Each entry has its own value of the outer variable, and so its own invariants. */
    private SymbolTable lender(Nest around, int entries) {
        if (lender == null || lenderAhead != entries) {
            lender = table.fork(table.context, code.lent(), code.depth() - 1);
            lenderAhead = entries;
            for (int slot : code.lent()) {
                if (table.unit.name(slot).equals(around.outer.variable())) {
                    lender.borrow(slot, around.cursor.variable(entries));
                }
            }
        }
        return lender;
    }

    /** The members that the group of the entry before has begun. */
    List<Member> takeOver() {
        if (nest == null) {
            return new ArrayList<>();
        }
        Nest.Begun begun = nest.begun;
        nest.begun = null;
        return begun instanceof Kept kept && kept.code.equals(code) && kept.entry.equals(nest.cursor.variable())
                ? kept.members
                : new ArrayList<>();
    }

    /** Takes the members that are left at the entry's end. */
    void handOn(List<Member> members) {
        if (nest != null && !members.isEmpty()) {
            nest.begun = new Kept(code, nest.cursor.variable(1), members);
            nest.cursor.begun = (int) ((members.size() - 1) / perEntry + 1);
        }
    }
}
