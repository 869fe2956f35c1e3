/**
 * Turns statements into steps and expressions into evaluators. {@code StepBuilder} splits a body into blocks, and has a
 * {@code LoopFactory} build its loops.
 *
 * <p>A {@code BasicBlock} is a run of statements without control flow. It is planned when it first runs, and again when
 * the types or sizes of its inputs no longer suit the plan. {@code SimpleSteps} and {@code EvaluatorBuilder} then make
 * the planned statements executable.
 *
 * <p>Each worker keeps the 16 latest plans of a block, in its {@code BlockPlans}.
 */
@NullMarked
package dev.weft.exec.interpreter;

import org.jspecify.annotations.NullMarked;
