/**
 * Eigenvalues and singular values of large matrices, with their vectors.
 *
 * <p>Householder reflections reduce the matrix to two or three diagonals, divide and conquer (Gu and Eisenstat) solves
 * that, and the reflections carry the vectors back. Nearly all the work is in dense products, which use the thread
 * budget, can be cancelled, and give the same bits on any number of threads. Errors are a small multiple of the rounding
 * of the largest value.
 *
 * <p>Vectors are rows here, so that their cells are neighbours.
 */
@NullMarked
package dev.weft.kernel.spectral;

import org.jspecify.annotations.NullMarked;
