package dev.weft.cluster.node;

import dev.weft.cluster.transport.BlockGrid;
import dev.weft.cluster.transport.Channel;
import dev.weft.cluster.transport.Message;
import dev.weft.data.Value;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.loop.LoopCode;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.remote.LoopArguments;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.FileRequests;
import dev.weft.serialization.ReportCodec;
import dev.weft.serialization.codec.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gets what one loop needs on a node, from the node's caches or else from the driver, when its first task starts. */
final class InputFetcher {
    private final Message.Open open;
    private final NodeResources resources;
    private final Channel channel;
    /** Until the code is here, a failure can still be reported. */
    private volatile ReportCodec reports;

    private @Nullable RemoteLoop opened;

    InputFetcher(Message.Open open, NodeResources resources, Channel channel) {
        this.open = open;
        this.resources = resources;
        this.channel = channel;
        this.reports = resources.wire.reports(site -> {
            throw new IllegalStateException("this code only names no scripts");
        });
    }

    Message.Holds holdings() {
        List<long[]> held = new ArrayList<>();
        for (Message.Listing listing : open.inputs()) {
            BitSet blocks = new BitSet();
            for (int block = 0; block < listing.blocks().size(); block++) {
                blocks.set(block, resources.inputs.has(listing.blocks().get(block)));
            }
            held.add(blocks.toLongArray());
        }
        return new Message.Holds(open.loop(), held);
    }

    ReportCodec reports() {
        return reports;
    }

    /** Called on a computing thread, which it blocks. */
    synchronized RemoteLoop opened() {
        if (opened == null) {
            NodeResources.Installation installation = resources.code.get(open.code(), () -> {
                LoopCode code = fetch(LoopCode.class, new Message.Code());
                return new NodeResources.Installation(code, code.install(resources.site));
            });
            reports = resources.wire.reports(installation.code());
            List<Value> inputs = IntStream.range(0, open.inputs().size())
                    .mapToObj(this::input)
                    .toList();
            DriverFiles files =
                    new FileRequests(resources.wire, request -> channel.ask(open.loop(), new Message.File(request)));
            opened = installation
                    .installed()
                    .open(resources.wire.fromBytes(LoopArguments.class, open.arguments()), inputs, files);
        }
        return opened;
    }

    private Value input(int input) {
        BlockGrid grid = open.inputs().get(input).grid();
        return grid == null
                ? block(input, 0)
                : new ExternalMatrix(grid.shape(), new BlockSource(grid, block -> (Matrix) block(input, block)));
    }

    private Value block(int input, int block) {
        Digest digest = open.inputs().get(input).blocks().get(block);
        return resources.inputs.get(digest, () -> {
            Value value = fetch(Value.class, new Message.Block(input, block));
            // Under a wrong hash, it would spoil other drivers' loops too.
            if (!resources.wire.digest(value).equals(digest)) {
                throw new ScriptError(
                        "an input changed while the loop was running",
                        "leave a job's arrays and files alone until it has ended");
            }
            resources.receivedBytes.add(value.bytes());
            return value;
        });
    }

    private <T> T fetch(Class<T> type, Message.Wanted wanted) {
        try (InputStream answer = channel.ask(open.loop(), wanted)) {
            return resources.wire.read(type, answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized void close() {
        if (opened != null) {
            opened.close();
        }
    }
}
