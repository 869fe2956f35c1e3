package dev.weft;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;

/**
 * Shows an engine's {@link Stats} to Micrometer, which the host must bring: no other class needs it.
 *
 * <p>The meters are {@code weft.jobs.running}, {@code weft.jobs.queued}, {@code weft.jobs} with the tag {@code outcome},
 * {@code weft.job.duration} and {@code weft.iterations}.
 */
public final class WeftMetrics implements MeterBinder {
    private final Weft weft;
    private final Tags tags;

    /** The tags, as keys and values in turn, tell the meters of one engine from those of another. */
    public WeftMetrics(Weft weft, String... tags) {
        this.weft = weft;
        this.tags = Tags.of(tags);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("weft.jobs.running", weft, engine -> engine.stats().running())
                .tags(tags)
                .register(registry);
        Gauge.builder("weft.jobs.queued", weft, engine -> engine.stats().queued())
                .tags(tags)
                .register(registry);
        count(registry, "weft.jobs", tags.and("outcome", "succeeded"), Stats::succeeded);
        count(registry, "weft.jobs", tags.and("outcome", "failed"), Stats::failed);
        count(registry, "weft.jobs", tags.and("outcome", "cancelled"), Stats::cancelled);
        count(registry, "weft.jobs", tags.and("outcome", "rejected"), Stats::rejected);
        count(registry, "weft.iterations", tags, Stats::iterations);
        FunctionTimer.builder(
                        "weft.job.duration",
                        weft,
                        engine -> ended(engine.stats()),
                        engine -> (double) engine.stats().jobTime().toNanos(),
                        TimeUnit.NANOSECONDS)
                .tags(tags)
                .register(registry);
    }

    private static long ended(Stats stats) {
        return stats.succeeded() + stats.failed() + stats.cancelled();
    }

    private void count(MeterRegistry registry, String name, Tags meterTags, ToLongFunction<Stats> total) {
        FunctionCounter.builder(name, weft, engine -> (double) total.applyAsLong(engine.stats()))
                .tags(meterTags)
                .register(registry);
    }
}
