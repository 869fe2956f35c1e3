package dev.weft.cluster.transport;

import dev.weft.actors.Worker;
import dev.weft.actors.remote.RemoteWorker;
import dev.weft.loop.remote.WireTypes;
import dev.weft.serialization.codec.Digest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a driver and a node say within a session. Each starts a stream, on which a body may follow. */
public sealed interface Message {
    WireTypes WIRE_TYPES = registry -> {
        registry.plain(Message.class);
        registry.plain(Hello.class);
        registry.plain(NodeState.class);
    };

    long loop();

    /**
     * From the driver. The node asks for whatever it lacks of the code and the inputs.
     *
     * @param arguments apart, as only the loop's code may be able to read it
     */
    record Open(@Override long loop, Digest code, byte[] arguments, List<Listing> inputs) implements Message {}

    /**
     * An input by its content.
     *
     * @param grid null if it is one block, of any type
     */
    record Listing(@Nullable BlockGrid grid, List<Digest> blocks) {}

    /** From the driver. */
    record Order(@Override long loop, int worker, Worker.Command command) implements Message {}

    /** From the driver. The node drops all that it has of the loop, but for its cache. */
    record Close(@Override long loop) implements Message {}

    /** From the node, after an {@link Open} with partitioned inputs: for each input, the bits of the blocks that it has. */
    record Holds(@Override long loop, List<long[]> blocks) implements Message {}

    /** From the node. The body is the report. */
    record Reported(@Override long loop, RemoteWorker.Label label) implements Message {}

    /** From the node: a worker's actor has failed, and will report no more. */
    record WorkerFailed(@Override long loop, String cause) implements Message {}

    /** From the node. The answer comes on the stream whose number is {@code -request}. */
    record Request(@Override long loop, long request, Wanted wanted) implements Message {}

    sealed interface Wanted {}

    record Code() implements Wanted {}

    record Block(int input, int block) implements Wanted {}

    record File(byte[] request) implements Wanted {}
}
