package dev.weft.spark.task;

import dev.weft.serialization.codec.Chunks;
import dev.weft.spark.Memo;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** A message of any length that is broadcast once, and decoded once in each executor. */
public final class BroadcastMessage<T> implements Serializable {
    interface Reader<T> {
        T readFrom(InputStream in) throws IOException;
    }

    private static final long serialVersionUID = 1;

    /** Each broadcast costs some milliseconds, and Spark can move it to disk by itself. */
    private static final int CHUNK_BYTES = 16 << 20;

    private final List<Broadcast<byte[]>> chunks = new ArrayList<>();
    private final Broadcast<Memo<T>> decoded;

    public BroadcastMessage(JavaSparkContext spark, Chunks.Writer message) {
        decoded = spark.broadcast(new Memo<>());
        try {
            Chunks.write(message, CHUNK_BYTES, (chunk, last) -> chunks.add(spark.broadcast(chunk)));
        } catch (IOException e) {
            destroy(false);
            throw new UncheckedIOException(e);
        } catch (RuntimeException | Error e) {
            destroy(false);
            throw e;
        }
    }

    /** In a task. */
    T open(Reader<T> reader) throws IOException {
        return decoded.value()
                .get(() -> reader.readFrom(
                        Chunks.read(chunks.stream().map(Broadcast::value).iterator())));
    }

    public void destroy(boolean waits) {
        decoded.destroy(waits);
        chunks.forEach(chunk -> chunk.destroy(waits));
    }
}
