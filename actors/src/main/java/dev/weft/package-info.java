/**
 * Weft's API: parallel loops that give the sequential loop's answer, with the same bits on any number of threads.
 *
 * <p>Start at {@link dev.weft.Weft}, which runs the {@link dev.weft.Work} that a {@link dev.weft.Loop} or a
 * {@link dev.weft.PreparedScript} describes. The packages below this one are internal and change without notice.
 */
@NullMarked
package dev.weft;

import org.jspecify.annotations.NullMarked;
