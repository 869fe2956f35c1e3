/**
 * Loops, values and reports as bytes, for a network, a scratch file or the checkpoint journal. Start at {@link Wire}.
 *
 * <p>Only classes that a {@code WireTypes} declares are made from bytes. Each frame of a message has a checksum, and
 * each length is checked before anything is allocated. Every {@code Wire} knows both {@code parfor} and Java loops.
 */
@NullMarked
package dev.weft.serialization;

import org.jspecify.annotations.NullMarked;
