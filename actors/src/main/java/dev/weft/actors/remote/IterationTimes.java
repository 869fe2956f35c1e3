package dev.weft.actors.remote;

import dev.weft.loop.LoopCode;
import dev.weft.loop.LoopJob;
import java.util.Map;
import java.util.WeakHashMap;

/** What an iteration of each loop took on one connection's workers, for as long as the loop's code is in use. */
public final class IterationTimes {
    private final Map<LoopCode, Double> nanos = new WeakHashMap<>();

    /** 0 if it is not known. */
    synchronized double atLastEntry(LoopJob job) {
        return nanos.getOrDefault(job.shipment().code(), 0.0);
    }

    synchronized void record(LoopJob job, double nanosPerIteration) {
        nanos.put(job.shipment().code(), nanosPerIteration);
    }
}
