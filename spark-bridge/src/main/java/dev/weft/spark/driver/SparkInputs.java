package dev.weft.spark.driver;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.io.file.SplitFile;
import dev.weft.loop.LoopJob;
import dev.weft.loop.remote.Input;
import dev.weft.loop.remote.Slicing;
import dev.weft.runtime.Figures;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.Chunks;
import dev.weft.serialization.codec.Digest;
import dev.weft.spark.context.Partitions;
import dev.weft.spark.rpc.DriverRpcServer;
import dev.weft.spark.rpc.Request;
import dev.weft.spark.task.BroadcastCache;
import dev.weft.spark.task.BroadcastMessage;
import dev.weft.spark.task.InputSource;
import dev.weft.spark.task.LoopTask;
import dev.weft.spark.task.Session;
import dev.weft.spark.task.SliceRdd;
import dev.weft.spark.task.SparkJob;
import dev.weft.spark.task.Supply;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;

/** The inputs of one entry to a loop, made available to Spark for as long as it is open. */
final class SparkInputs implements AutoCloseable {
    /** An input that is partitioned. */
    record Sliced(Input input, Slicing slicing, SliceRdd slices, boolean cached) {
        boolean isOf(Input other) {
            return input.name().equals(other.name());
        }

        /** As in "X by row block". */
        String describe() {
            return SparkInputs.describe(input);
        }
    }

    /** Tells one input of one loop from all others. */
    private record Use(Digest code, String input) {}

    private record Cut(String id, List<List<Region>> regions) {}

    final List<Sliced> partitioned = new ArrayList<>();

    private final Session session;
    private final LoopJob job;
    private final int workers;
    private final Wire.Packed code;
    private final BroadcastCache.Lease lease;
    private final Map<String, Matrix> served = new ConcurrentHashMap<>();
    private long broadcastBytes;
    private Partitions partitions = new Partitions(List.of());

    SparkInputs(Session session, LoopJob job, int workers) {
        this.session = session;
        this.job = job;
        this.workers = workers;
        this.code = session.wire.pack(job.shipment().code());
        this.lease = session.broadcasts.lease();
    }

    /**
     * Makes an RDD, or finds it again, for each of the wanted inputs that gains by it. No job runs yet.
     *
     * @param ahead whether a job of its own will fill the caches. If not, an input that Spark would have to move to disk is
     *     cached only when it comes again: most large ones are read once
     */
    void partition(Predicate<Input> wanted, boolean ahead) {
        List<Input> chosen = job.shipment().inputs().stream()
                .filter(input ->
                        job.isRepeatable() && input.slicing() != null && wanted.test(input) && !overlaps(input))
                .toList();
        partitions = chosen.isEmpty() ? partitions : cut(chosen);
        for (Input input : chosen) {
            Slicing slicing = requireNonNull(input.slicing());
            String id = serve(input);
            List<List<Region>> regions = partitions.regions(slicing);
            Cut cut = new Cut(id, regions);
            boolean cached = ahead
                    || session.broadcasts.has(cut)
                    || session.canCache(slicing.shape().bytes());
            SliceRdd slices = lease.get(
                    use(input),
                    cut,
                    () -> {
                        job.count("RDDs made", 1);
                        return SliceRdd.of(session, describe(input), origin(input, id), regions);
                    },
                    made -> {
                        session.release(made.rdd()::unpersist);
                        release(made.origin());
                    });
            partitioned.add(new Sliced(input, slicing, slices, cached));
        }
    }

    /** Two for each worker even out some of their differences; each more would cost a Spark task. */
    private Partitions cut(List<Input> inputs) {
        List<Slicing> slicings =
                inputs.stream().map(input -> requireNonNull(input.slicing())).toList();
        return Partitions.cut(job.iterations(), job.grain(), 2 * workers, slicings, session.settings.partitionBytes());
    }

    /** Whether the partitions would hold more than a copy of the whole for each worker. */
    private boolean overlaps(Input input) {
        Slicing slicing = requireNonNull(input.slicing());
        long cells = cut(List.of(input)).regions(slicing).stream()
                .flatMap(List::stream)
                .mapToLong(Region::cells)
                .sum();
        return cells > Math.max(2.0, workers) * (double) slicing.shape().whole().cells();
    }

    /** Empty if no input is partitioned. */
    Partitions partitions() {
        return partitions;
    }

    /** Has a partition for each Spark task, with the slices of one input after those of another. Some must be partitioned. */
    JavaRDD<byte[]> rdd() {
        return partitioned.stream()
                .map(input -> input.cached ? input.slices.rdd() : input.slices.seeds())
                .reduce((earlier, later) -> earlier.zipPartitions(later, SparkInputs::concatenate))
                .orElseThrow();
    }

    private static Iterator<byte[]> concatenate(Iterator<byte[]> earlier, Iterator<byte[]> later) {
        List<byte[]> both = new ArrayList<>();
        earlier.forEachRemaining(both::add);
        later.forEachRemaining(both::add);
        return both.iterator();
    }

    /** Fills the RDDs' caches, in a job of its own. */
    void materialise(Cancellation cancellation) {
        if (!partitioned.isEmpty()) {
            try (SparkJob spark = new SparkJob(
                    session,
                    "partition " + describe(),
                    this::answer,
                    () -> rdd().foreachPartitionAsync(cached -> {}))) {
                spark.await(cancellation);
            }
            partitioned.forEach(input -> job.count("partitioned on Spark, " + input.describe(), partitions.count()));
        }
    }

    /** Broadcasts the loop's code, and the inputs that are neither partitioned nor outside the driver's memory. */
    LoopTask task() {
        List<Supply> supplies =
                job.shipment().inputs().stream().map(this::supply).toList();

        return new LoopTask(
                session.address,
                broadcast(code.digest(), code.digest(), out -> out.write(code.bytes())),
                supplies,
                session.wire.toBytes(new LoopTask.Brief(job.shipment().arguments(), partitions.stretches())));
    }

    /** An executor that cannot hold the broadcasts, as bytes and decoded, fails in many ways, and Spark only logs why. */
    ScriptError explain(ScriptError jobFailure) {
        long heap = Offers.executorHeap(session.context().conf());
        return 3 * broadcastBytes < heap || session.spark.isLocal()
                ? jobFailure
                : jobFailure.reworded(
                        String.valueOf(jobFailure.getMessage()),
                        "each executor needs " + Figures.megabytes(broadcastBytes)
                                + " of inputs whole, twice over, and has a heap of " + Figures.megabytes(heap)
                                + ": raise spark.executor.memory, or read the inputs by slices in the mode spark-dp");
    }

    private Supply supply(Input input) {
        for (Sliced sliced : partitioned) {
            if (sliced.isOf(input)) {
                return new Supply.Partitioned(sliced.slicing.shape(), sliced.slices.origin(), sliced.cached);
            }
        }
        if (input.value() instanceof ExternalMatrix matrix) {
            String id = serve(input);
            return new Supply.OnDemand(
                    Shape.of(matrix), lease.get(use(input), id, () -> origin(input, id), this::release));
        }
        broadcastBytes += input.value().bytes();
        return new Supply.Whole(
                broadcast(use(input), session.wire.digestOf(input), out -> session.wire.write(input.value(), out)));
    }

    private <T> BroadcastMessage<T> broadcast(Object user, Digest content, Chunks.Writer message) {
        return lease.get(
                user,
                content,
                () -> {
                    job.count("broadcasts made", 1);
                    return new BroadcastMessage<>(session.spark, message);
                },
                made -> session.release(made::destroy));
    }

    /** Lets tasks ask for its cells, by the id that it returns. */
    private String serve(Input input) {
        String id = session.idOf(input);
        served.put(id, (Matrix) input.value());
        return id;
    }

    private InputSource origin(Input input, String id) {
        SplitFile file = input.file();
        return file == null
                ? new InputSource.AtDriver(id)
                : new InputSource.InFile(
                        id,
                        new BroadcastMessage<>(session.spark, out -> session.wire.write(file, out)),
                        session.settings.mounts());
    }

    private void release(InputSource origin) {
        if (origin instanceof InputSource.InFile file) {
            session.release(file.index()::destroy);
        }
    }

    private Use use(Input input) {
        return new Use(code.digest(), input.name());
    }

    /** As a {@link DriverRpcServer.Handler}, for the requests that are about inputs. */
    void answer(Request request, InputStream attachment, OutputStream reply) throws IOException {
        if (request instanceof Request.Reads reads) {
            session.wire.write(
                    new Request.Regions(partitioned.get(reads.input()).slicing.regions(reads.task())), reply);
        } else {
            Request.Cells cells = (Request.Cells) request;
            job.count("cells of slices sent by the driver", cells.region().cells());
            session.wire.write(requireNonNull(served.get(cells.input())).slice(cells.region()), reply);
        }
    }

    /** As in "X by row, Y by column". */
    String describe() {
        return partitioned.stream().map(Sliced::describe).collect(Collectors.joining(", "));
    }

    private static String describe(Input input) {
        String format = requireNonNull(input.slicing()).format().name();
        return input.name() + " by " + format.toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    @Override
    public void close() {
        lease.close();
    }
}
