package dev.weft.spark.task;

import dev.weft.data.Value;
import dev.weft.loop.LoopCode;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.remote.LoopArguments;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.loop.task.Task;
import dev.weft.serialization.FileRequests;
import dev.weft.serialization.Wire;
import dev.weft.spark.rpc.DriverRpcClient;
import dev.weft.spark.rpc.Request;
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
public record LoopTask(ExecutorState.Address address, BroadcastMessage<Code> code, List<Supply> supplies, byte[] brief)
        implements VoidFunction<Iterator<byte[]>> {
    /** @param partitions the iterations of each; empty if no input is partitioned */
    public record Brief(LoopArguments arguments, List<Task> partitions) {}

    /** A loop's body in one executor, with the plans and bytecode that its entries have left. */
    record Code(LoopCode body, LoopCode.Installed installed) {}

    @Override
    public void call(Iterator<byte[]> partition) throws IOException {
        try {
            work(partition);
        } catch (DriverRpcClient.Closed e) {
            // The other tasks have finished the loop.
        }
    }

    private void work(Iterator<byte[]> partition) throws IOException {
        TaskContext task = TaskContext.get();
        ExecutorState executorState = address.open();
        Wire wire = executorState.wire;
        DriverRpcClient rpcClient = executorState.rpcClient();
        Code loop = code.open(in -> {
            LoopCode body = wire.read(LoopCode.class, in);
            return new Code(body, body.install(executorState.site));
        });
        Brief entry = wire.fromBytes(Brief.class, brief);
        boolean partitioned = !entry.partitions().isEmpty();
        TaskSlices slices = new TaskSlices(
                executorState,
                rpcClient,
                partitioned ? entry.partitions().get(task.partitionId()) : new Task(0, 0),
                partition);
        List<Value> inputs = new ArrayList<>();
        for (Supply supply : supplies) {
            inputs.add(supply.open(executorState, rpcClient, slices));
        }
        DriverFiles files = new FileRequests(wire, request -> rpcClient.call(new Request.File(request)));
        try (RemoteLoop opened = executorState.share(
                partitioned ? slices : ExecutorState.handler(),
                () -> loop.installed().open(entry.arguments(), inputs, files))) {
            int worker = rpcClient.ask(
                    new Request.Join(task.partitionId(), task.taskAttemptId(), executorState.executor), Integer.class);
            try (SparkTaskWorker taskWorker =
                    new SparkTaskWorker(rpcClient, worker, opened, slices, wire.reports(loop.body()))) {
                taskWorker.work(task);
            }
        }
    }
}
