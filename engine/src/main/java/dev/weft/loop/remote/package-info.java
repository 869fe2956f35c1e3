/**
 * What a loop needs in order to run in another JVM.
 *
 * <p>A {@code Shipment} has four parts. The {@code LoopCode} is the body, the functions that it can reach and what
 * analysis found. It is sent once and installed by its hash, so it keeps its plans. The {@code LoopArguments} are sent
 * at each entry: the range, the random key, small values, and the shapes of matrices whose cells are not read. An
 * {@code Input} is a large value, which is sent by content, whole or in the regions that its {@code Slicing} names.
 * {@code DriverFiles} serves the driver's files on request, behind its folder checks; written files come back in
 * reports.
 *
 * <p>If the enclosing loops leave an input alone, its {@code ContentMemo} keeps the hash for all entries.
 */
@NullMarked
package dev.weft.loop.remote;

import org.jspecify.annotations.NullMarked;
