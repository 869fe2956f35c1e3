package dev.weft.spark.driver;

import dev.weft.loop.LoopJob;
import dev.weft.loop.Shipment;
import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.loop.result.Ledger;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.threads.Cancellation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop of which Spark partitions the inputs or merges the results, as the backend that runs its iterations sees it. */
final class StagedJob implements LoopJob {
    private final LoopJob job;
    private final List<? extends Merge> merges;
    private final @Nullable Shipment shipment;
    private final @Nullable RemoteLoop runners;

    /**
     * @param shipment null to leave the job's own
     * @param runners likewise
     */
    StagedJob(LoopJob job, List<? extends Merge> merges, @Nullable Shipment shipment, @Nullable RemoteLoop runners) {
        this.job = job;
        this.merges = merges;
        this.shipment = shipment;
        this.runners = runners;
    }

    @Override
    public List<? extends Merge> merges() {
        return merges;
    }

    @Override
    public Shipment shipment() {
        return shipment != null ? shipment : job.shipment();
    }

    @Override
    public TaskRunner openRunner(int worker, Cancellation cancellation) {
        return runners != null ? runners.openRunner(worker, cancellation) : job.openRunner(worker, cancellation);
    }

    @Override
    public long iterations() {
        return job.iterations();
    }

    @Override
    public long grain() {
        return job.grain();
    }

    @Override
    public void ranOn(String place, long iterations) {
        job.ranOn(place, iterations);
    }

    @Override
    public void count(String what, long amount) {
        job.count(what, amount);
    }

    @Override
    public boolean isRepeatable() {
        return job.isRepeatable();
    }

    @Override
    public boolean isWatched() {
        return job.isWatched();
    }

    @Override
    public void advanced(long iterations) {
        job.advanced(iterations);
        if (runners != null) {
            job.ranOn("this JVM, on Spark's partitions", iterations);
        }
    }

    @Override
    public void staffed(int workers) {
        job.staffed(workers);
    }

    @Override
    public @Nullable LoopProfile profile() {
        return job.profile();
    }

    @Override
    public Ledger ledger() {
        return job.ledger();
    }
}
