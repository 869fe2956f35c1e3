package dev.weft.optimize.cost;

import dev.weft.loop.remote.Offer;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.Figures;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Weighs running one entry to a loop in this JVM against what remote backends offer. No choice changes a result. */
public final class Placement {
    /** A loop that is done here within this time repays not even asking for offers. */
    private static final double LEAST_SECONDS = 0.1;

    /** Estimates are rough, so going elsewhere has to promise this share of the time here, or less. */
    private static final double MARGIN = 0.75;

    private static final double FILE_BYTES_PER_CORE_SECOND = 100e6;

    /**
     * The data of one entry, in bytes.
     *
     * @param whole inputs that every worker needs whole
     * @param sliced inputs of which an iteration reads a known part
     * @param inFiles the part of {@code sliced} that lies in files which executors could read themselves
     * @param results what comes back
     */
    public record Traffic(double whole, double sliced, double inFiles, double results) {}

    /**
     * The work of one entry.
     *
     * @param seconds of all iterations on one core
     * @param mostWorkers by {@code par} and the iterations
     * @param iterationBytes what an iteration allocates
     * @param threads those of this JVM
     * @param memoryBytes what its workers may allocate in all
     */
    public record Work(double seconds, long mostWorkers, double iterationBytes, int threads, long memoryBytes) {
        private double workersHere() {
            return Math.max(
                    1, Math.min((double) Math.min(threads, mostWorkers), Math.floor(memoryBytes / iterationBytes)));
        }

        private boolean fitsHere() {
            return iterationBytes <= memoryBytes;
        }
    }

    private final ParforOptions.Mode mode;
    private final Supplier<String> reason;

    private Placement(ParforOptions.Mode mode, Supplier<String> reason) {
        this.mode = mode;
        this.reason = reason;
    }

    public static Placement of(ParforOptions.Mode mode, String reason) {
        return new Placement(mode, () -> reason);
    }

    public ParforOptions.Mode mode() {
        return mode;
    }

    public String describe() {
        return mode + " (" + reason.get() + ")";
    }

    /** Whether no offer could matter. */
    public static boolean isPlainlyLocal(Work work, Traffic traffic) {
        return work.fitsHere() && secondsHere(work, traffic) < LEAST_SECONDS;
    }

    public static Placement choose(Work work, Traffic traffic, Map<ParforOptions.Mode, Offer> offers) {
        ParforOptions.Mode best = ParforOptions.Mode.LOCAL;
        double least = work.fitsHere() ? MARGIN * secondsHere(work, traffic) : Double.POSITIVE_INFINITY;
        for (Map.Entry<ParforOptions.Mode, Offer> bid : offers.entrySet()) {
            double seconds = secondsOn(bid.getKey(), bid.getValue(), work, traffic);
            if (obstacle(bid.getKey(), bid.getValue(), work, traffic) == null && seconds < least) {
                best = bid.getKey();
                least = seconds;
            }
        }
        return new Placement(best, () -> compare(work, traffic, offers));
    }

    private static double secondsHere(Work work, Traffic traffic) {
        return (work.seconds + traffic.inFiles / FILE_BYTES_PER_CORE_SECOND) / work.workersHere();
    }

    private static double secondsOn(ParforOptions.Mode mode, Offer offer, Work work, Traffic traffic) {
        double workers = (double) Math.max(1, Math.min(offer.cores(), work.mostWorkers));
        double readers = mode == ParforOptions.Mode.REMOTE_SPARK_DP ? workers : work.workersHere();
        return offer.startSeconds()
                + offer.loopSeconds()
                + bytesMoved(mode, traffic) / offer.bytesPerSecond()
                + traffic.inFiles / FILE_BYTES_PER_CORE_SECOND / readers
                + work.seconds / workers;
    }

    /** A broadcast is passed on from executor to executor, so it counts twice. */
    private static double bytesMoved(ParforOptions.Mode mode, Traffic traffic) {
        double sliced = switch (mode) {
            case REMOTE_SPARK -> 2 * traffic.sliced;
            case REMOTE_SPARK_DP -> traffic.sliced - traffic.inFiles;
            default -> traffic.sliced;
        };
        return 2 * traffic.whole + sliced + traffic.results;
    }

    private static @Nullable String obstacle(ParforOptions.Mode mode, Offer offer, Work work, Traffic traffic) {
        if (offer.cores() < 1) {
            return "it has no workers";
        }
        if (mode == ParforOptions.Mode.REMOTE_SPARK_DP && traffic.sliced == 0) {
            return "no input can be partitioned";
        }
        double held = traffic.whole + (mode == ParforOptions.Mode.REMOTE_SPARK ? traffic.sliced : 0);
        return work.iterationBytes + held > offer.bytesPerWorker() ? "its workers have too little memory" : null;
    }

    private static String compare(Work work, Traffic traffic, Map<ParforOptions.Mode, Offer> offers) {
        StringBuilder text = new StringBuilder(
                work.fitsHere()
                        ? Figures.format("here: %.3g s on %.0f cores", secondsHere(work, traffic), work.workersHere())
                        : "here: an iteration does not fit in memory");
        offers.forEach((mode, offer) -> text.append("; ")
                .append(mode)
                .append(": ")
                .append(Objects.requireNonNullElse(
                        obstacle(mode, offer, work, traffic),
                        Figures.format(
                                "%.3g s on %d cores, with %.3g s to start and %.0f MB to move",
                                secondsOn(mode, offer, work, traffic),
                                offer.cores(),
                                offer.startSeconds() + offer.loopSeconds(),
                                bytesMoved(mode, traffic) / Figures.MEGABYTE))));
        return text.append(offers.isEmpty() ? "; no backend makes an offer" : "")
                .toString();
    }
}
