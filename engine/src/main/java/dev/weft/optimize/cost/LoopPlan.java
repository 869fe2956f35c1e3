package dev.weft.optimize.cost;

import dev.weft.loop.task.Schedule;
import java.util.function.Supplier;

/**
 * How one entry to a loop is to run.
 *
 * @param bytesPerWorker what is left of the memory budget for each worker, and so for the loops inside it
 * @param explanation the choices and their reasons, worded only if someone asks
 */
public record LoopPlan(Schedule schedule, long bytesPerWorker, Supplier<String> explanation) {}
