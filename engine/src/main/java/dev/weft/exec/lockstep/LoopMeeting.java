package dev.weft.exec.lockstep;

import dev.weft.exec.batch.Lanes;
import dev.weft.exec.step.SymbolTable;
import dev.weft.loop.task.LoopValues;
import dev.weft.optimize.lockstep.Recurrences;
import dev.weft.runtime.Threshold;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A recurrence, at which members wait so that each takes a lane of the same passes. */
final class LoopMeeting implements Routine {
    private final class AtLoop extends Arrival {
        final LoopValues trips;
        final SymbolTable table;
        final long peers;

        AtLoop(LoopValues trips, SymbolTable table, long peers) {
            this.peers = peers;
            this.trips = trips;
            this.table = table;
        }

        private LoopMeeting meeting() {
            return LoopMeeting.this;
        }

        @Override
        boolean joins(Arrival arrival) {
            return arrival instanceof AtLoop other
                    && meeting().equals(other.meeting())
                    && trips.equals(other.trips)
                    && lanes.areAlike(table, other.table);
        }

        @Override
        boolean isFull(int members) {
            long most = Math.min(Recurrences.MOST_LANES, WIDTH_FACTOR * (long) Threshold.LOCKSTEP_WIDTH.size());
            // Equal groups leave no few iterations over.
            return members * ((peers - 1) / most + 1) >= peers;
        }

        @Override
        long sharedBytes() {
            return 0;
        }

        @Override
        boolean serve(List<Member> members) {
            SymbolTable[] tables = new SymbolTable[members.size()];
            Arrays.setAll(tables, member -> members.get(member).table());
            boolean together = lanes.pay(table, trips, tables.length) && lanes.run(tables, trips);
            for (Member member : members) {
                member.arrival = null;
                if (!together) {
                    member.next(alone);
                }
            }
            table.run.count("recurrences run in lockstep", together ? tables.length : 0);
            return together;
        }
    }

    /** A recurrence has so many times the lanes of a product. */
    private static final int WIDTH_FACTOR = 32;

    private final Function<SymbolTable, LoopValues> range;
    private final Lanes lanes;
    private final Routine alone;

    /** @param alone runs the whole loop for one member */
    LoopMeeting(Function<SymbolTable, LoopValues> range, Lanes lanes, Routine alone) {
        this.range = range;
        this.lanes = lanes;
        this.alone = alone;
    }

    @Override
    public void run(Member member) {
        SymbolTable table = member.table();
        LoopValues trips = range.apply(table);
        if (lanes.pay(table, trips, member.peers)) {
            member.arrival = new AtLoop(trips, table, member.peers);
        } else {
            member.passesMeeting();
            member.next(alone);
        }
    }
}
