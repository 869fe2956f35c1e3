package dev.weft.loop;

/**
 * What one entry adds to its {@link LoopCode}, such as the range and the small values. It is immutable, and of a class
 * that a {@link Vocabulary} declares.
 */
public interface Parcel {}
