package dev.weft.cluster.driver;

import static java.util.Objects.requireNonNull;

import dev.weft.cluster.transport.BlockGrid;
import dev.weft.cluster.transport.Message;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Shipment;
import dev.weft.loop.remote.Input;
import dev.weft.loop.remote.Slicing;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.FileRequests;
import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.Digest;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one entry to a loop has to offer its nodes, listed by content. */
final class InputCatalog {
    private final Shipment shipment;
    private final Wire wire;
    private final Wire.Packed code;
    private final List<Message.Listing> listings = new ArrayList<>();

    final Message.Open open;

    InputCatalog(long loop, LoopJob job, Wire wire, ThreadBudget budget) {
        this.shipment = job.shipment();
        this.wire = wire;
        this.code = wire.pack(shipment.code());
        job.partitioning(() -> shipment.inputs().forEach(input -> listings.add(listing(input, budget))));
        this.open = new Message.Open(loop, code.digest(), wire.toBytes(shipment.arguments()), listings);
    }

    private Message.Listing listing(Input input, ThreadBudget budget) {
        Slicing slicing = input.slicing();
        if (slicing == null) {
            return new Message.Listing(null, List.of(wire.digestOf(input)));
        }
        BlockGrid grid = BlockGrid.of(slicing.shape(), slicing.format());
        return input.memo().get(grid, () -> {
            Digest[] blocks = new Digest[grid.count()];
            budget.forEachChunk(
                    blocks.length, (lane, block) -> blocks[block] = wire.digest(content(input, grid, block)));
            return new Message.Listing(grid, List.of(blocks));
        });
    }

    private static Value content(Input input, @Nullable BlockGrid grid, int block) {
        return grid == null ? input.value() : ((Matrix) input.value()).slice(grid.region(block));
    }

    void write(Message.Wanted wanted, OutputStream out) throws IOException {
        if (wanted instanceof Message.Block block) {
            wire.write(
                    content(
                            shipment.inputs().get(block.input()),
                            listings.get(block.input()).grid(),
                            block.block()),
                    out);
        } else if (wanted instanceof Message.File file) {
            FileRequests.answer(wire, shipment.files(), file.request(), out);
        } else {
            out.write(code.bytes());
        }
    }

    /** How many blocks the partitioned inputs have, at most; 0 if there are none. */
    int mostBlocks() {
        return listings.stream()
                .filter(listing -> listing.grid() != null)
                .mapToInt(listing -> listing.blocks().size())
                .max()
                .orElse(0);
    }

    /** Roughly what a node with these blocks, by input, would have to fetch of the partitioned inputs for a task. */
    long missingBytes(Task task, List<BitSet> held) {
        long bytes = 0;
        for (int input = 0; input < listings.size(); input++) {
            BlockGrid grid = listings.get(input).grid();
            if (grid != null) {
                BitSet read = new BitSet();
                requireNonNull(shipment.inputs().get(input).slicing())
                        .regions(task)
                        .forEach(region -> grid.mark(region, read));
                if (input < held.size()) {
                    read.andNot(held.get(input));
                }
                bytes += read.cardinality() * ((long) grid.shape().bytes() / Math.max(1, grid.count()) + 1);
            }
        }
        return bytes;
    }
}
