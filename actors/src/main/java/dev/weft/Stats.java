package dev.weft;

import java.time.Duration;

/**
 * An engine's jobs at one moment, and its totals since it was built.
 *
 * @param running the jobs that take turns on the threads
 * @param queued the jobs that wait for a running one to end
 * @param succeeded the jobs that gave a result
 * @param failed the jobs that threw or missed their deadline
 * @param cancelled the jobs that were cancelled
 * @param rejected the jobs that were refused since the queue was full
 * @param iterations those of the outermost loops of the jobs that have ended
 * @param jobTime from submission to end, summed over the jobs that have ended
 */
public record Stats(
        int running,
        int queued,
        long succeeded,
        long failed,
        long cancelled,
        long rejected,
        long iterations,
        Duration jobTime) {}
