package dev.weft.loop.remote;

import org.jspecify.annotations.Nullable;

/** A remote backend that the user has configured, and that the planner may therefore choose for a loop. */
public interface Bidder {
    /** It starts and contacts nothing, so before {@link #connect} it is a guess. Null if it is not to be chosen. */
    @Nullable
    Offer offer();

    /** @throws ScriptError if the other side cannot be reached */
    void connect();
}
