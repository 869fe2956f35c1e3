package dev.weft.exec.lockstep;

import java.util.List;

/** What a member waits for at a meeting. */
abstract class Request {
    /** How many other meetings have gone first. */
    int age;

    /** Whether both can be served together. */
    abstract boolean joins(Request other);

    /** Whether a group of so many such requests would gain nothing from a further one. */
    abstract boolean isFull(int members);

    /** The size of what a group reads once and not once for each member. */
    abstract long sharedBytes();

    /** Serves members whose requests join this one, and returns whether they gained from being together. */
    abstract boolean serve(List<Member> members);
}
