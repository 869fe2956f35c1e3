package dev.weft.optimize;

import dev.weft.data.Value;
import dev.weft.loop.IterationRange;
import dev.weft.loop.Schedule;
import dev.weft.loop.TaskPartitioner;
import dev.weft.program.ParforOptions;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Chooses, at each entry to a {@code parfor}, the parameters that the script left open. */
public final class LoopPlanner {
    /** What the script or the command line asked for; 0 means not given. */
    public record Given(long par, long taskSize, ParforOptions.@Nullable Mode mode) {}

    /**
     * @param callerOnly whether the loop uses state that only the calling thread may touch
     * @param reportsInBulk whether what workers report grows with their iterations
     * @param measuredNanos an iteration's time at the last entry, or negative
     */
    public record Situation(
            IterationRange range, int threads, long memoryBytes, boolean nested, boolean callerOnly, boolean reportsInBulk, double measuredNanos) {}

    private final Statement.Parfor loop;

    public LoopPlanner(Program program, Statement.Parfor loop, List<String> inputs) {
        this.loop = loop;
    }

    public LoopPlan plan(Given given, Situation situation, IntFunction<@Nullable Value> inputs) {
        if (given.mode() != null && given.mode() != ParforOptions.Mode.LOCAL) {
            throw new ScriptError("mode=" + given.mode() + " is not available", "use mode=LOCAL, or leave it out");
        }
        int workers = (int) Math.min(given.par() > 0 ? Math.min(given.par(), 1024) : situation.threads(), situation.range().count());
        TaskPartitioner partitioner = Objects.requireNonNullElse(loop.options().taskPartitioner(), TaskPartitioner.FACTORING);
        Schedule.HandOff handOff = workers == 1 || situation.callerOnly()
                ? Schedule.HandOff.NEVER
                : given.par() > 0 ? Schedule.HandOff.ALWAYS : Schedule.HandOff.IF_ROOM;
        Schedule schedule = new Schedule(workers, partitioner, Math.max(1, given.taskSize()), handOff);
        return new LoopPlan(schedule, schedule::toString);
    }
}
