package dev.weft;

/**
 * How far a job is.
 *
 * @param done the iterations that have finished
 * @param total those of the loop or, for a script, of the outermost {@code parfor} loops that it has entered so far
 */
public record Progress(long done, long total) {}
