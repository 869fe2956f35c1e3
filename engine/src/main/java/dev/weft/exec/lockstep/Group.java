package dev.weft.exec.lockstep;

import static java.util.Objects.requireNonNull;

import dev.weft.data.matrix.Pieces;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.Sources;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a cursor through its iterations, with several of them under way at once. */
final class Group {
    /**
     * A loop's body, in both its forms.
     *
     * @param variable the slot of the loop's variable
     * @param lent the slots that a member borrows
     * @param carried those of them that it needs only to pick a plan
     * @param steady those of them that it may read
     * @param depth the loop's in its function
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Code(Routine ahead, Step alone, int variable, int[] lent, int[] carried, Sources steady, int depth) {}

    /** The members may always hold this much, or as much as the matrix that they share. */
    private static final long LEAST_BYTES = 1 << 24;

    private static final int MEMORY_SHARE = 4;

    /** The group gives up after so many iterations in a row that have shared nothing. */
    private static final int MOST_IDLE_TURNS = 4;

    /** A member may run without a break for this long, and for several times as long as the group has. */
    private static final long LEAST_PATIENCE_NANOS = 200_000_000;

    private static final int PATIENCE_FACTOR = 4;
    private static final int POLLS_PER_CLOCK_READ = 16;

    private final Code code;
    private final SymbolTable table;
    private final Context context;
    private final Cursor cursor;
    private final Upcoming upcoming;
    private final long started = System.nanoTime();

    /** Consecutive iterations, from the cursor's on. */
    private final List<Member> members;

    private boolean admits = true;

    /** Lowered if the members come to take too much memory. */
    private int mostMembers = Integer.MAX_VALUE;

    /** How many iterations it may have begun, from the cursor's on. */
    private long available;

    private long mostBytes = LEAST_BYTES;
    private int idleTurns;

    /** How many lines the cursor's iteration had printed when it was dropped. */
    private long printedBefore;

    private long deadline = Long.MAX_VALUE;
    private int polls;

    Group(Code code, SymbolTable table, Cursor cursor, Upcoming upcoming) {
        this.upcoming = upcoming;
        this.members = upcoming.takeOver();
        this.code = code;
        this.table = table;
        this.context = table.context;
        this.cursor = cursor;
        members.forEach(this::watch);
    }

    /** Returns false if it has given up, with iterations left for the caller. */
    boolean run() {
        while (admits || !members.isEmpty()) {
            if (!cursor.advance()) {
                upcoming.handOn(members);
                return true;
            }
            upcoming.advance();
            runAhead();
            takeTurn();
            context.poll();
        }
        return false;
    }

    /** Until the cursor's iteration has only its remainder left, or is dropped. */
    private void runAhead() {
        available = upcoming.count();
        if (members.isEmpty()) {
            admit();
        } else {
            members.get(0).printTo(context.printer);
        }
        while (!members.isEmpty() && members.get(0).arrival != null) {
            fill(requireNonNull(members.get(0).arrival));
            meet();
        }
    }

    private void takeTurn() {
        Member.Remainder remainder = members.isEmpty() ? null : members.get(0).remainder;
        if (remainder == null || !remainder.applies().test(table)) {
            giveUp(0);
            cursor.begun = 0;
            runAlone();
            return;
        }
        Member member = members.remove(0);
        cursor.begun = members.size();
        idleTurns = member.hasGained ? 0 : idleTurns + 1;
        admits &= idleTurns < MOST_IDLE_TURNS;
        table.join(member.table(), code.lent, code.steady);
        context.stream = member.context.stream;
        remainder.step().run(table);
    }

    /** It does the same again, so the lines that it has printed are left out. */
    private void runAlone() {
        Consumer<String> printer = context.printer;
        context.printer = line -> {
            if (printedBefore-- <= 0) {
                printer.accept(line);
            }
        };
        try {
            table.borrow(code.variable, cursor.variable());
            code.alone.run(table);
        } finally {
            context.printer = printer;
        }
    }

    /** Admits iterations while lanes are free, and most members are where the first one is. */
    private void fill(Arrival first) {
        mostBytes = Math.min(context.memoryBytes / MEMORY_SHARE, Math.max(LEAST_BYTES, first.sharedBytes()));
        int waiting = 0;
        int joining = 0;
        long bytes = 0;
        for (int counted = 0; counted < members.size(); ) {
            Member member = members.get(counted++);
            Arrival arrival = member.arrival;
            waiting += arrival != null ? 1 : 0;
            joining += arrival != null && first.joins(arrival) ? 1 : 0;
            // Members that began at different times would each keep an old value of a carried variable.
            table.lend(member.bodyTable(), code.carried);
            bytes += member.bytes();
            boolean hasRoom = counted < Math.min(available, mostMembers)
                    && !first.isFull(waiting)
                    && counted <= 2 * joining + MOST_IDLE_TURNS
                    && bytes + bytes / counted <= mostBytes;
            if (counted == members.size() && admits && hasRoom) {
                admit();
            }
        }
    }

    private long bytes() {
        long bytes = 0;
        for (Member member : members) {
            bytes += member.bytes();
        }
        return bytes;
    }

    private void admit() {
        int ahead = members.size();
        Member member = new Member(upcoming.fork(ahead), code, available);
        member.laterEntrySize = upcoming.laterEntrySize(ahead);
        watch(member);
        if (ahead == 0) {
            member.printTo(context.printer);
        }
        members.add(member);
        resume(member);
    }

    /** Serves the meeting whose members have together waited longest. So large ones go first, and none waits for ever. */
    private void meet() {
        List<Member> chosen = List.of();
        long best = 0;
        for (List<Member> together : waitingTogether()) {
            long waited = 0;
            for (Member member : together) {
                waited += ++requireNonNull(member.arrival).age;
            }
            chosen = waited > best ? together : chosen;
            best = Math.max(best, waited);
        }
        Member first = chosen.get(0);
        setDeadline(first);
        boolean gains;
        try {
            gains = requireNonNull(first.arrival).serve(chosen);
        } catch (ScriptError | OutOfMemoryError | Member.Dropped e) {
            giveUp(members.indexOf(first));
            return;
        }
        for (Member member : chosen) {
            member.hasGained |= gains;
            if (!member.isDropped) {
                resume(member);
            }
        }
    }

    private List<List<Member>> waitingTogether() {
        List<Arrival> firsts = new ArrayList<>();
        List<List<Member>> groups = new ArrayList<>();
        for (Member member : members) {
            Arrival arrival = member.arrival;
            if (arrival != null) {
                int group = 0;
                while (group < firsts.size() && !firsts.get(group).joins(arrival)) {
                    group++;
                }
                if (group == firsts.size()) {
                    firsts.add(arrival);
                    groups.add(new ArrayList<>());
                }
                groups.get(group).add(member);
            }
        }
        return groups;
    }

    /** A later iteration may loop for ever where an earlier one is going to fail. */
    private void setDeadline(Member member) {
        deadline = member.equals(members.get(0))
                ? Long.MAX_VALUE
                : LEAST_PATIENCE_NANOS + (1 + PATIENCE_FACTOR) * (System.nanoTime() - started);
    }

    private void resume(Member member) {
        setDeadline(member);
        try {
            member.resume();
        } catch (ScriptError | Pieces.NotSent | OutOfMemoryError | Member.Dropped e) {
            giveUp(members.indexOf(member));
        }
        if (members.size() > 1 && member.bytes() * members.size() > 2 * mostBytes && bytes() > 2 * mostBytes) {
            mostMembers = members.size() / 2;
            dropFrom(mostMembers);
        }
    }

    private void watch(Member member) {
        member.context.onPoll = () -> onPoll(member);
    }

    private void onPoll(Member member) {
        boolean isLate = ++polls % POLLS_PER_CLOCK_READ == 0 && System.nanoTime() - started > deadline;
        if (isLate || member.heldBytes > mostBytes) {
            throw new Member.Dropped();
        }
        @Nullable Runnable enclosing = context.onPoll;
        if (enclosing != null) {
            enclosing.run();
        }
    }

    /** Drops the members from this one on. They and all later iterations run alone. */
    private void giveUp(int first) {
        printedBefore = first == 0 && !members.isEmpty() ? members.get(0).printed : printedBefore;
        dropFrom(first);
        admits = false;
    }

    private void dropFrom(int first) {
        List<Member> dropped = members.subList(first, members.size());
        dropped.forEach(member -> member.isDropped = true);
        dropped.clear();
    }
}
