/**
 * Runs scripts. {@code Script} compiles and runs one, and {@code Replay} computes the result of a trace again.
 *
 * <p>Each package below uses only those before it in this list: {@code output}, {@code profile}, {@code run},
 * {@code step}, {@code reduction}, {@code shared}, {@code interpreter}, {@code batch}, {@code codegen}, {@code tier},
 * {@code parfor} and {@code trace}. The interpreter needs one thing from a later package, the step of a loop, and
 * {@code LoopSteps} supplies it.
 */
@NullMarked
package dev.weft.exec;

import org.jspecify.annotations.NullMarked;
