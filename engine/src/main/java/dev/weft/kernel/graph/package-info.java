/**
 * The typed plan, as operator backends see it. An {@code Operator} is one node of a block's graph. A
 * {@code FusedRegion} is some operators that run together, and an {@code OperatorBackend} compiles it to a
 * {@code RegionKernel}. Nothing here knows the syntax of scripts.
 */
@NullMarked
package dev.weft.kernel.graph;

import org.jspecify.annotations.NullMarked;
