/**
 * A node: its membership, its sessions with drivers, and its cache of inputs.
 *
 * <p>{@code Membership} downs members that stay unreachable, and never itself. Pekko's keep-majority strategy would
 * down the survivors when most nodes die.
 */
@NullMarked
package dev.weft.cluster.node;

import org.jspecify.annotations.NullMarked;
