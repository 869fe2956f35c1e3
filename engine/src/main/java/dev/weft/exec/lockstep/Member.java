package dev.weft.exec.lockstep;

import dev.weft.exec.step.Context;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An iteration that runs ahead of its turn. */
final class Member {
    /**
     * What is left of an iteration for its turn.
     *
     * @param applies whether it is still right, given what earlier iterations have done to the loop's variables
     */
    record Remainder(Predicate<SymbolTable> applies, Step step) {}

    /** Ends a member that is better run alone. */
    static final class Dropped extends RuntimeException {
        private static final long serialVersionUID = 1;

        Dropped() {
            super(null, null, false, false);
        }
    }

    private static final int BYTES_PER_LINE = 64;

    private static final int MOST_MEETINGS_PASSED = 64;

    final Context context;

    /** How many iterations could be in the group with it, itself included. */
    final long peers;

    /** Null unless it waits. */
    @Nullable
    Arrival arrival;

    /** Null while it may still run ahead. */
    @Nullable
    Remainder remainder;

    /** Whether any meeting has served it together with others. */
    boolean hasGained;

    boolean isDropped;

    /** How many of its lines have been passed on. */
    long printed;

    /** The size of those that have not. */
    long heldBytes;

    /** If it began before its entry to the loop, how many iterations that has; else 0. */
    long laterEntrySize;

    private final Group.Code code;

    private final Deque<Routine> routines = new ArrayDeque<>();

    /** That of the innermost call comes first. */
    private final Deque<SymbolTable> tables = new ArrayDeque<>();

    private final List<String> heldLines = new ArrayList<>(0);
    private long meetingsPassed;
    private long meetingsJoined;

    Member(SymbolTable table, Group.Code code, long peers) {
        this.code = code;
        this.peers = peers;
        this.context = table.context;
        tables.push(table);
        routines.push(code.ahead());
        context.printer = line -> {
            heldLines.add(line);
            heldBytes += BYTES_PER_LINE + 2L * line.length();
        };
    }

    /** Runs until it waits at a meeting or for its turn. */
    void resume() {
        while (arrival == null && remainder == null) {
            routines.pop().run(this);
        }
        meetingsJoined++;
    }

    /** Called where waiting would gain nothing. A loop around such a place is quicker as an ordinary step. */
    void passesMeeting() {
        if (++meetingsPassed > MOST_MEETINGS_PASSED * (1 + meetingsJoined)) {
            throw new Dropped();
        }
    }

    /** Has these run, in this order, before all else that remains. */
    void next(Routine... first) {
        for (int i = first.length - 1; i >= 0; i--) {
            routines.push(first[i]);
        }
    }

    SymbolTable table() {
        return tables.element();
    }

    /** The variables of the iteration itself, whatever call it is in. */
    SymbolTable bodyTable() {
        return tables.getLast();
    }

    void enter(SymbolTable callee) {
        tables.push(callee);
        context.callDepth++;
    }

    SymbolTable leave() {
        context.callDepth--;
        return tables.pop();
    }

    /** Called when all earlier iterations have ended. */
    void printTo(Consumer<String> printer) {
        context.printer = line -> {
            printed++;
            printer.accept(line);
        };
        heldLines.forEach(context.printer);
        heldLines.clear();
        heldBytes = 0;
    }

    /** Roughly what it keeps from the collector, beyond what the loop would. */
    long bytes() {
        Footprint footprint = new Footprint(code, bodyTable());
        tables.forEach(footprint::add);
        if (arrival != null) {
            arrival.operands().forEach(footprint::add);
        }
        if (laterEntrySize > 0) {
            footprint.addShareOfEntry(laterEntrySize);
        }
        return heldBytes + footprint.bytes();
    }
}
