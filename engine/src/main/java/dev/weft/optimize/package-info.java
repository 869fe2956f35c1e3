/**
 * Plans a basic block: common subexpressions, hoisting and fusion.
 *
 * <p>A plan depends only on the block and on the signature of its inputs: their types, and which matrices are sparse or
 * vectors. A pass over 131,072 cells costs about as much as planning, so the signature of a block that makes one also
 * has exact shapes, densities and the scalars that set sizes ({@code BlockInputs}).
 *
 * <p>{@code BlockPlanner} goes through these stages. {@code BlockExpressions} applies the rules and finds common
 * subexpressions. {@code OperatorGraph} makes typed operators of them, and {@code RegionPlanner} fuses and places those.
 * The {@code BlockPlan} that results gives the statements for the interpreter, or the lines of {@code -explain hops}.
 *
 * <p>{@code HoistInvariants} takes work out of loops, and all workers share what it computes. {@code LayOutColumns} lets
 * {@code X[, j]} read a transposed copy, once reading columns in place has cost as much as making that copy.
 * {@code RepeatedWork} looks at the finished plan, for values that an inner loop computes again in each pass of an outer
 * one, and for masks such as {@code key == g} that an index of {@code key} can give.
 */
@NullMarked
package dev.weft.optimize;

import org.jspecify.annotations.NullMarked;
