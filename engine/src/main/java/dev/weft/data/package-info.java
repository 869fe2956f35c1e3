/**
 * Values: scalars, frames and lists. Matrices have a package of their own below this one.
 *
 * <p>Values are classes, not records behind interfaces. Before Java 23, testing one class against several interfaces
 * writes to a cache that all threads share, which slows parallel workers.
 *
 * <p>A matrix, frame or string that a loop keeps adding to gets spare room behind its end. The next addition fills the
 * room and gives a longer view of the same storage, so the old value stays as it was.
 */
@NullMarked
package dev.weft.data;

import org.jspecify.annotations.NullMarked;
