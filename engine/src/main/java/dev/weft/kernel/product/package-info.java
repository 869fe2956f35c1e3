/**
 * The loops of matrix products, dense and sparse. {@code Products} chooses among them.
 *
 * <p>Dense products use the Vector API. So that a host's JVM needs no flag, they run on EJML if the module
 * {@code jdk.incubator.vector} is absent. That is about ten times slower and rounds differently, but still gives the
 * same bits on any number of threads.
 *
 * <p>A sparse matrix with short, uneven rows is copied after six products with a vector ({@code InterleavedRows}). The
 * copy groups rows of one length in fours, which is a third faster and gives the same bits. It takes at most 1/32 of
 * the heap.
 */
@NullMarked
package dev.weft.kernel.product;

import org.jspecify.annotations.NullMarked;
