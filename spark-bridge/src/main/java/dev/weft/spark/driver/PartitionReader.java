package dev.weft.spark.driver;

import dev.weft.data.Region;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Pieces;
import dev.weft.data.matrix.Storage;
import dev.weft.loop.LoopJob;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.serialization.codec.Chunks;
import dev.weft.spark.rpc.DriverRpcServer;
import dev.weft.spark.rpc.Request;
import dev.weft.spark.task.ExecutorState;
import dev.weft.spark.task.Session;
import dev.weft.spark.task.SliceRdd;
import dev.weft.spark.task.SparkJob;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.rdd.PartitionPruningRDD;
import scala.Function1;

/** The slices of an input that Spark has partitioned, for workers that are not Spark's. It keeps a few partitions. */
final class PartitionReader implements Storage {
    /** Sends a partition to the driver in chunks, which {@code spark.driver.maxResultSize} does not limit. */
    private record Deliver(ExecutorState.Address address) implements VoidFunction<Iterator<byte[]>> {
        @Override
        public void call(Iterator<byte[]> partition) throws IOException {
            address.open()
                    .rpcClient()
                    .call(new Request.Deliver(), Chunks.read(partition)::transferTo)
                    .close();
        }
    }

    private record Only(int partition) implements Function1<Object, Object>, Serializable {
        @Override
        public Object apply(Object index) {
            return index.equals(partition);
        }
    }

    private final Session session;
    private final LoopJob job;
    private final SparkInputs inputs;
    private final SparkInputs.Sliced input;
    private final SliceRdd slices;
    private final int mostKept;
    private final Cancellation cancellation;

    /** From the least to the most recently used. */
    private final Map<Integer, Pieces> kept = new LinkedHashMap<>(16, 0.75f, true);

    PartitionReader(
            Session session,
            LoopJob job,
            SparkInputs inputs,
            SparkInputs.Sliced input,
            int workers,
            Cancellation cancellation) {
        this.session = session;
        this.job = job;
        this.inputs = inputs;
        this.input = input;
        this.slices = input.slices();
        this.mostKept = workers + 1;
        this.cancellation = cancellation;
    }

    @Override
    public synchronized Matrix slice(Region region) {
        for (Integer partition : kept.keySet()) {
            if (holds(partition, region)) {
                return use(partition).slice(region);
            }
        }
        List<List<Region>> all = slices.regions();
        for (int partition = 0; partition < all.size(); partition++) {
            if (holds(partition, region)) {
                return use(partition).slice(region);
            }
        }
        // A cluster's node asks for blocks, which may span partitions and the gaps between them.
        Pieces parts = new Pieces();
        for (int partition = 0; partition < all.size(); partition++) {
            for (Region held : all.get(partition)) {
                Region common = held.intersect(region);
                if (common != null) {
                    parts.add(common, use(partition).slice(common));
                }
            }
        }
        parts.missing(region)
                .forEach(gap -> parts.add(gap, ((Matrix) input.input().value()).slice(gap)));
        return parts.slice(region);
    }

    private boolean holds(int partition, Region region) {
        for (Region held : slices.regions().get(partition)) {
            if (held.contains(region)) {
                return true;
            }
        }
        return false;
    }

    private Pieces use(int partition) {
        if (kept.size() == mostKept && !kept.containsKey(partition)) {
            kept.remove(kept.keySet().iterator().next());
        }
        return kept.computeIfAbsent(partition, this::fetch);
    }

    private Pieces fetch(int partition) {
        Pieces pieces = new Pieces();
        DriverRpcServer.Handler handler = (request, attachment, reply) -> {
            if (request instanceof Request.Deliver) {
                SliceRdd.read(session.wire, attachment, pieces::add);
            } else {
                inputs.answer(request, attachment, reply);
            }
        };
        try (SparkJob spark = new SparkJob(
                session,
                "fetch a partition of " + input.describe(),
                handler,
                () -> PartitionPruningRDD.create(slices.rdd().rdd(), new Only(partition))
                        .toJavaRDD()
                        .foreachPartitionAsync(new Deliver(session.address)))) {
            spark.await(cancellation);
        }
        job.count("partitions fetched from Spark", 1);
        return pieces;
    }
}
