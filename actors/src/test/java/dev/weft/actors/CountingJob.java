package dev.weft.actors;

import dev.weft.loop.LoopJob;
import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A job whose only result is the list of iterations that were merged. */
public final class CountingJob implements LoopJob {
    private record Done(long from, long until) implements Part {
        @Override
        public int output() {
            return 0;
        }

        @Override
        public long bytes() {
            return 0;
        }
    }

    final List<Long> merged = new ArrayList<>();
    final List<Thread> mergingThreads = new ArrayList<>();
    final List<Integer> staff = new ArrayList<>();

    @Nullable
    LoopProfile profile;

    LongConsumer body = iteration -> {};
    private final long iterations;
    private final long grain;

    public CountingJob(long iterations, long grain) {
        this.iterations = iterations;
        this.grain = grain;
    }

    @Override
    public long iterations() {
        return iterations;
    }

    @Override
    public void staffed(int workers) {
        staff.add(workers);
    }

    @Override
    public @Nullable LoopProfile profile() {
        return profile;
    }

    @Override
    public long grain() {
        return grain;
    }

    @Override
    public List<Merge> merges() {
        return List.of(part -> {
            mergingThreads.add(Thread.currentThread());
            LongStream.range(((Done) part).from(), ((Done) part).until()).forEach(merged::add);
            return null;
        });
    }

    @Override
    public TaskRunner openRunner(int worker, Cancellation cancellation) {
        return new TaskRunner() {
            @Override
            public Report run(Task task, Listener listener) {
                long next = task.from();
                do {
                    cancellation.check();
                    body.accept(next++);
                } while (next < task.until() && !listener.wantsPause());
                return new Report(task.from(), next, List.of(new Done(task.from(), next)), null);
            }

            @Override
            public void close() {}
        };
    }
}
