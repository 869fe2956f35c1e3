package dev.weft.exec.lockstep;

import dev.weft.exec.step.Step;
import java.util.List;

/** A piece of an iteration that can be suspended. It does a little, and leaves the rest to {@link Member#next}. */
interface Routine {
    void run(Member member);

    static Routine of(Step step) {
        return member -> step.run(member.table());
    }

    static Routine sequence(List<Routine> routines) {
        Routine[] all = routines.toArray(new Routine[0]);
        return member -> member.next(all);
    }
}
