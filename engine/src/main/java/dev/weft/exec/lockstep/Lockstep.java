package dev.weft.exec.lockstep;

import dev.weft.data.Value;
import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.Sources;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.optimize.lockstep.LockstepPlan;
import dev.weft.optimize.lockstep.MeetingPoints;
import dev.weft.optimize.lockstep.RunAhead;
import dev.weft.optimize.lockstep.SharedOperands;
import dev.weft.program.Statement;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides at each entry to a loop whether its iterations run in a group, and keeps one worker's routines for that. */
public final class Lockstep {
    /** How many entries run without a group after the first one that has given up. */
    private static final int FIRST_BACK_OFF = 4;

    private final Unit unit;
    private final Statement.RangeLoop loop;
    private final Scope inside;
    private final Step body;

    /** Null if the body has no product, call or {@code for}. */
    private final @Nullable RunAhead rules;

    private final int[] steady;

    /** Which of the steady slots held large matrices at the last entry, and the code for that. */
    private final BitSet large = new BitSet();

    private Group.@Nullable Code code;
    private boolean isCompiled;
    private long untilTrial;
    private long backOff = FIRST_BACK_OFF;

    /** @param body runs an iteration alone */
    public Lockstep(Unit unit, Statement.RangeLoop loop, Scope inside, Step body) {
        this.unit = unit;
        this.loop = loop;
        this.inside = inside;
        this.body = body;
        this.rules = MeetingPoints.mayBeIn(loop) ? new RunAhead(unit.run.program(), unit.run.effects(), loop) : null;
        this.steady = unit.slots(rules == null ? Set.of() : rules.steady);
    }

    /** Runs the cursor's iterations in a group for as long as that gains something. Returns whether it ran them all. */
    public boolean finishes(SymbolTable table, Cursor cursor) {
        Group.Code ready = rules == null || untilTrial-- > 0 ? null : codeFor(table, rules);
        if (ready == null) {
            return false;
        }
        Upcoming upcoming = new Upcoming(ready, loop, table, cursor);
        if (!upcoming.areWorthAGroup()) {
            return false;
        }
        boolean finished = new Group(ready, table, cursor, upcoming).run();
        if (!finished) {
            untilTrial = backOff;
            backOff *= 2;
        }
        return finished;
    }

    private Group.@Nullable Code codeFor(SymbolTable table, RunAhead known) {
        boolean changed = !isCompiled;
        isCompiled = true;
        boolean watched = false;
        for (int i = 0; i != steady.length; i++) {
            Value value = table.held(steady[i]);
            // An enclosing parfor would see each read of a variable that it shares, even one that is thrown away.
            watched |= value == null && table.shared(steady[i]) != null;
            if (large.get(i) != (value != null && SharedOperands.isLarge(value))) {
                large.flip(i);
                changed = true;
            }
        }
        if (changed) {
            code = compile(known);
        }
        return watched ? null : code;
    }

    private Group.@Nullable Code compile(RunAhead known) {
        Set<String> names = new HashSet<>();
        large.stream().forEach(i -> names.add(unit.name(steady[i])));
        MeetingPoints points = MeetingPoints.of(unit.run.program(), loop, names);
        List<Blocks.Block> blocks = Blocks.split(loop.body(), inside);
        int ahead = LockstepPlan.of(blocks, points, known).blocks();
        if (ahead == 0) {
            return null;
        }
        Set<String> lent = new LinkedHashSet<>(known.steady);
        lent.addAll(known.carried);
        return new Group.Code(
                new Routines(unit, known).iteration(blocks, ahead, points),
                body,
                unit.slot(loop.variable()),
                unit.slots(lent),
                unit.slots(known.carried),
                new Sources(steady, new BitSet(), false),
                inside.loops().size() - 1);
    }
}
