package dev.weft.spark.task;

import dev.weft.data.Region;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Storage;
import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.Chunks;
import dev.weft.spark.rpc.DriverRpcServer;
import dev.weft.spark.rpc.Request;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.storage.StorageLevel;

/**
 * One input as a cached RDD, of which each partition holds the slices that a stretch of iterations reads. A task fetches
 * them from their origin, so the driver keeps no second copy, and a cached partition costs a later task nothing.
 *
 * @param seeds holds the regions of each partition, and no cells
 * @param regions those of each partition
 */
public record SliceRdd(JavaRDD<byte[]> seeds, JavaRDD<byte[]> rdd, InputSource origin, List<List<Region>> regions) {
    /** A partition is its regions, and then their cells. */
    private record Fetch(ExecutorState.Address address, InputSource origin) implements FlatMapFunction<byte[], byte[]> {
        @Override
        public Iterator<byte[]> call(byte[] regions) throws IOException {
            ExecutorState executorState = address.open();
            Storage source = origin.open(executorState, executorState.rpcClient());
            List<byte[]> chunks = new ArrayList<>();
            Chunks.write(
                    out -> {
                        out.write(regions);
                        for (Region region : executorState
                                .wire
                                .fromBytes(Request.Regions.class, regions)
                                .regions()) {
                            executorState.wire.write(source.slice(region), out);
                        }
                    },
                    DriverRpcServer.CHUNK_BYTES,
                    (chunk, last) -> chunks.add(chunk));
            return chunks.iterator();
        }
    }

    public static SliceRdd of(Session session, String name, InputSource origin, List<List<Region>> regions) {
        JavaRDD<byte[]> seeds = session.seeds(regions.stream()
                .map(wanted -> session.wire.toBytes(new Request.Regions(wanted)))
                .toList());
        JavaRDD<byte[]> rdd =
                seeds.flatMap(new Fetch(session.address, origin)).setName(name).persist(StorageLevel.MEMORY_AND_DISK());
        return new SliceRdd(seeds, rdd, origin, regions);
    }

    public static void read(Wire wire, InputStream partition, BiConsumer<Region, Matrix> receiver) throws IOException {
        for (Region region : wire.read(Request.Regions.class, partition).regions()) {
            receiver.accept(region, wire.read(Matrix.class, partition));
        }
    }
}
