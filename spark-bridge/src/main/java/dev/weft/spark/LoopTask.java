package dev.weft.spark;

import dev.weft.data.Value;
import dev.weft.loop.DriverFiles;
import dev.weft.loop.LoopCode;
import dev.weft.loop.Parcel;
import dev.weft.loop.RemoteLoop;
import dev.weft.loop.Task;
import dev.weft.serialization.FileRequests;
import dev.weft.serialization.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.VoidFunction;

/**
 * What each task of a loop's Spark job runs: it opens the loop, and works for the coordinator until it is sent away.
 *
 * @param brief a {@link Brief}
 */
record LoopTask(Outpost.Address address, BroadcastMessage<Code> code, List<Supply> supplies, byte[] brief)
        implements VoidFunction<Iterator<byte[]>> {
    /** @param partitions the iterations of each; empty if no input is partitioned */
    record Brief(Parcel parcel, List<Task> partitions) {}

    /** A loop's body in one executor, with the plans and bytecode that its entries have left. */
    record Code(LoopCode body, LoopCode.Installed installed) {}

    @Override
    public void call(Iterator<byte[]> partition) throws IOException {
        try {
            work(partition);
        } catch (Line.Closed e) {
            // The other tasks have finished the loop.
        }
    }

    private void work(Iterator<byte[]> partition) throws IOException {
        TaskContext task = TaskContext.get();
        Outpost outpost = address.open();
        Wire wire = outpost.wire;
        Line line = outpost.line();
        Code loop = code.open(in -> {
            LoopCode body = wire.read(LoopCode.class, in);
            return new Code(body, body.install(outpost.site));
        });
        Brief entry = wire.fromBytes(Brief.class, brief);
        boolean partitioned = !entry.partitions().isEmpty();
        Holdings holdings = new Holdings(
                outpost, line, partitioned ? entry.partitions().get(task.partitionId()) : new Task(0, 0), partition);
        List<Value> inputs = new ArrayList<>();
        for (Supply supply : supplies) {
            inputs.add(supply.open(outpost, line, holdings));
        }
        DriverFiles files = FileRequests.over(wire, request -> line.call(new Request.File(request)));
        try (RemoteLoop opened = outpost.share(
                partitioned ? holdings : Outpost.desk(), () -> loop.installed().open(entry.parcel(), inputs, files))) {
            int worker = line.ask(
                    new Request.Join(task.partitionId(), task.taskAttemptId(), outpost.executor), Integer.class);
            try (Shift shift = new Shift(line, worker, opened, holdings, wire.reports(loop.body()))) {
                shift.work(task);
            }
        }
    }
}
