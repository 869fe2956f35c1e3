package dev.weft.loop.remote;

/**
 * What a remote backend has for a loop, as the planner weighs it against this JVM. Rough figures do.
 *
 * @param cores how many iterations it runs at a time
 * @param startSeconds what connecting costs; 0 once that is done
 * @param loopSeconds what an empty loop costs
 * @param bytesPerSecond how fast inputs and results travel
 * @param bytesPerWorker what each of its workers may allocate
 */
public record Offer(int cores, double startSeconds, double loopSeconds, double bytesPerSecond, long bytesPerWorker) {}
