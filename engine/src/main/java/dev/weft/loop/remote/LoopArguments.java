package dev.weft.loop.remote;

/**
 * What one entry adds to its {@code LoopCode}, such as the range and the small values. It is immutable, and of a class
 * that a {@link WireTypes} declares.
 */
public interface LoopArguments {}
