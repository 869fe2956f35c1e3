/** A node: its membership, its sessions with drivers, and its cache of inputs. */
@NullMarked
package dev.weft.cluster.node;

import org.jspecify.annotations.NullMarked;
