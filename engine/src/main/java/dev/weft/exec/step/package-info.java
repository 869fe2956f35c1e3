/**
 * Steps, and what they see as they run. A {@code Step} is an executable statement, and an {@code Evaluator} an
 * executable expression. Both are given a {@code SymbolTable}, which holds the variables of one call in numbered slots.
 *
 * <p>A {@code Unit} is a body of statements, such as a function, and gives each name its slot. The {@code Context}
 * follows a worker through calls, with its output, random stream and cancellation. In a {@code parfor}, the slot of a
 * variable that other iterations assign too is empty, and a {@code SharedVariable} answers for it.
 *
 * <p>An operation gives a new value, one of its operands, or a view of one. So to settle ownership at an assignment,
 * the table need only compare the value with the few variables that the expression mentions. If they share storage,
 * neither owns it. A small view of a matrix that is being updated is copied instead, so that {@code x = X[i, ]; X[i, ]
 * = 2 * x} costs a row and not the matrix.
 */
@NullMarked
package dev.weft.exec.step;

import org.jspecify.annotations.NullMarked;
