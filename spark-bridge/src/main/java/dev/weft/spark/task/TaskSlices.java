package dev.weft.spark.task;

import dev.weft.data.Region;
import dev.weft.data.matrix.Pieces;
import dev.weft.data.matrix.Storage;
import dev.weft.loop.task.Task;
import dev.weft.serialization.codec.Chunks;
import dev.weft.spark.rpc.DriverRpcClient;
import dev.weft.spark.rpc.Request;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The slices of the partitioned inputs that one task has: its own partition's, and at times some of another. */
final class TaskSlices {
    private record Held(InputSource origin, Pieces pieces, List<Region> borrowed) {}

    private final ExecutorState executorState;
    private final DriverRpcClient rpcClient;
    private final InputStream partition;
    private final List<Held> inputs = new ArrayList<>();
    private final Task own;
    private Task borrowed = new Task(0, 0);

    /** @param own the iterations whose slices the partition holds */
    TaskSlices(ExecutorState executorState, DriverRpcClient rpcClient, Task own, Iterator<byte[]> partition) {
        this.executorState = executorState;
        this.rpcClient = rpcClient;
        this.own = own;
        this.partition = Chunks.read(partition);
    }

    /** Takes the next input out of the partition, which has either its cells or only its regions. */
    Storage next(InputSource origin, boolean cached) throws IOException {
        Pieces pieces = new Pieces();
        if (cached) {
            SliceRdd.read(executorState.wire, partition, pieces::add);
        } else {
            Storage source = origin.open(executorState, rpcClient);
            executorState
                    .wire
                    .read(Request.Regions.class, partition)
                    .regions()
                    .forEach(region -> pieces.add(region, source.slice(region)));
        }
        inputs.add(new Held(origin, pieces, new ArrayList<>()));
        return pieces;
    }

    /** Makes sure of the slices that a task reads. */
    void cover(Task task) throws IOException {
        if (inputs.isEmpty() || contains(own, task) || contains(borrowed, task)) {
            return;
        }
        for (int i = 0; i < inputs.size(); i++) {
            Held held = inputs.get(i);
            held.borrowed.forEach(held.pieces::remove);
            held.borrowed.clear();
            Storage source = held.origin.open(executorState, rpcClient);
            for (Region region : rpcClient
                    .ask(new Request.Reads(i, task), Request.Regions.class)
                    .regions()) {
                if (!held.pieces.missing(region).isEmpty()) {
                    held.pieces.add(region, source.slice(region));
                    held.borrowed.add(region);
                }
            }
        }
        borrowed = task;
    }

    private static boolean contains(Task outer, Task inner) {
        return outer.from() <= inner.from() && inner.until() <= outer.until();
    }
}
