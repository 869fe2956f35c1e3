package dev.weft.exec.lockstep;

import dev.weft.data.Value;
import java.util.List;

/** A member's wait at a meeting, and what it waits for. */
abstract class Arrival {
    /** How many other meetings have gone first. */
    int age;

    /** Whether both can be served together. */
    abstract boolean joins(Arrival other);

    /** Whether a group of so many such arrivals would gain nothing from a further one. */
    abstract boolean isFull(int members);

    /** The size of what a group reads once and not once for each member. */
    abstract long sharedBytes();

    /** The values that it holds meanwhile. */
    List<Value> operands() {
        return List.of();
    }

    /** Serves members whose arrivals join this one, and returns whether they gained from being together. */
    abstract boolean serve(List<Member> members);
}
