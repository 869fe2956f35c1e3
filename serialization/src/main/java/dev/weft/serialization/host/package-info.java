/**
 * A host program's objects and classes: taking them apart, and making them again.
 *
 * <p>A Java loop is a {@code Closure}. {@code Flattener} turns it into a {@code HostGraph} of plain data, with each
 * lambda as its {@code SerializedLambda} description and each large value as an {@code Input}. {@code Reviver} makes
 * the objects again through records' canonical constructors and the compiler's own factory of lambdas, so no
 * {@code readObject} ever runs. Results return in the same way.
 *
 * <p>No code is sent. The loop's {@code LoopCode} is only the hashes of the class files in the jars that its
 * {@code ReachableCode} comes from.
 */
@NullMarked
package dev.weft.serialization.host;

import org.jspecify.annotations.NullMarked;
