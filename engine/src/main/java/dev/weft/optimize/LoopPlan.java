package dev.weft.optimize;

import dev.weft.loop.Schedule;
import java.util.function.Supplier;

/** How one entry to a loop is to run, and why. */
public record LoopPlan(Schedule schedule, Supplier<String> explanation) {
    public String describe() {
        return explanation.get();
    }
}
