package dev.weft.spark.task;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.LoopJob;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.MatrixMerge;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Patch;
import dev.weft.runtime.ScriptError;
import dev.weft.spark.rpc.Request;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.api.java.function.VoidFunction;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Merges one matrix result as a Spark job. During the loop its patches go to a scratch file, in iteration order. Then
 * tasks cut segments of that file by bands of rows, Spark shuffles the pieces, and a task for each band merges them and
 * sends what is left. A job during the loop could wait for ever for the cores that the loop holds.
 */
public final class SparkMerge implements Merge, AutoCloseable {
    /** The writes of one segment to one band. */
    record Piece(int segment, Patch patch) {}

    private record Split(ExecutorState.Address address, RowBands bands)
            implements PairFlatMapFunction<byte[], Integer, byte[]> {
        @Override
        public Iterator<Tuple2<Integer, byte[]>> call(byte[] seed) throws IOException {
            ExecutorState executorState = address.open();
            Request.Segment segment = executorState.wire.fromBytes(Request.Segment.class, seed);
            InputStream patches = executorState.rpcClient().call(segment);
            Map<Integer, Patch> byBand = new HashMap<>();
            for (int i = 0; i < segment.patches(); i++) {
                bands.split(executorState.wire.read(Patch.class, patches), byBand);
            }
            return byBand.entrySet().stream()
                    .map(band -> new Tuple2<>(
                            band.getKey(), executorState.wire.toBytes(new Piece(segment.index(), band.getValue()))))
                    .iterator();
        }
    }

    private record Resolve(ExecutorState.Address address, RowBands bands) implements VoidFunction<Iterator<byte[]>> {
        @Override
        public void call(Iterator<byte[]> encoded) throws IOException {
            ExecutorState executorState = address.open();
            List<Piece> pieces = new ArrayList<>();
            encoded.forEachRemaining(bytes -> pieces.add(executorState.wire.fromBytes(Piece.class, bytes)));
            pieces.sort(Comparator.comparingInt(Piece::segment));
            int band = TaskContext.getPartitionId();
            List<Patch> merged =
                    bands.merge(band, pieces.stream().map(Piece::patch).toList());
            executorState.rpcClient().call(new Request.Resolved(band, merged)).close();
        }
    }

    private final Session session;
    private final LoopJob job;
    private final MatrixMerge.Target result;
    private final MatrixMerge merge;
    private final Path folder;
    private final List<Request.Segment> segments = new ArrayList<>();
    private final BitSet applied = new BitSet();
    private @Nullable FileChannel spool;
    private int patchesInSegment;
    private long spooled;
    private @Nullable Failure failure;

    public SparkMerge(Session session, LoopJob job, MatrixMerge merge, Path folder) {
        this.session = session;
        this.job = job;
        this.merge = merge;
        this.folder = folder;
        this.result = requireNonNull(merge.target());
    }

    @Override
    public @Nullable Failure accept(Part part) {
        try {
            // On Unix the file has no name from here on, so nothing can leave it behind.
            spool = spool != null
                    ? spool
                    : FileChannel.open(
                            Files.createTempFile(folder, "weft-", ".patches"),
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE);
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(spool));
            session.wire.write(merge.patchOf(part), out);
            out.flush();
            patchesInSegment++;
            if (spool.position() - spooled >= session.settings.partitionBytes()) {
                endSegment();
            }
            return null;
        } catch (IOException e) {
            throw cannotSpool(e);
        }
    }

    private void endSegment() throws IOException {
        long end = requireNonNull(spool).position();
        segments.add(new Request.Segment(segments.size(), spooled, end, patchesInSegment));
        spooled = end;
        patchesInSegment = 0;
    }

    private ScriptError cannotSpool(IOException cause) {
        return new ScriptError(
                "cannot keep the writes to " + result.name() + " in a scratch file: " + cause.getMessage(),
                "make room in " + folder + ", or name another folder with --scratch");
    }

    /** Called after the loop. Null if nothing was written. */
    public @Nullable SparkJob start() {
        try {
            if (patchesInSegment > 0) {
                endSegment();
            }
        } catch (IOException e) {
            throw cannotSpool(e);
        }
        if (segments.isEmpty()) {
            return null;
        }
        RowBands bands = RowBands.of(result.shape(), Math.max(session.slots(), segments.size()));
        return new SparkJob(
                session,
                "merge " + result.name(),
                this::answer,
                () -> session.seeds(segments.stream().map(session.wire::toBytes).toList())
                        .flatMapToPair(new Split(session.address, bands))
                        .partitionBy(new HashPartitioner(bands.count()))
                        .values()
                        .foreachPartitionAsync(new Resolve(session.address, bands)));
    }

    private void answer(Request request, InputStream attachment, OutputStream reply) throws IOException {
        if (request instanceof Request.Segment segment) {
            for (long at = segment.from(); at < segment.until(); ) {
                at += requireNonNull(spool).transferTo(at, segment.until() - at, Channels.newChannel(reply));
            }
        } else {
            apply((Request.Resolved) request);
        }
    }

    /** A band that comes again, from a retried or speculative task, is ignored. */
    private synchronized void apply(Request.Resolved resolved) {
        if (!applied.get(resolved.band())) {
            applied.set(resolved.band());
            job.count("bands of " + result.name() + " merged on Spark", 1);
            for (Patch patch : resolved.patches()) {
                failure = Failure.first(failure, merge.acceptGuarded(merge.partOf(patch), 0));
            }
        }
    }

    /** That of applying the bands. */
    public synchronized @Nullable Failure failure() {
        return failure;
    }

    @Override
    public synchronized void close() {
        applied.set(0, Math.max(session.slots(), segments.size()));
        try {
            if (spool != null) {
                spool.close();
            }
        } catch (IOException e) {
            throw cannotSpool(e);
        }
    }
}
