package dev.weft.spark.task;

import dev.weft.data.Value;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Shape;
import dev.weft.spark.rpc.DriverRpcClient;
import java.io.IOException;
import java.io.Serializable;

/** How a task comes by one input of its loop. */
public sealed interface Supply extends Serializable {
    Value open(ExecutorState executorState, DriverRpcClient rpcClient, TaskSlices slices) throws IOException;

    record Whole(BroadcastMessage<Value> message) implements Supply {
        @Override
        public Value open(ExecutorState executorState, DriverRpcClient rpcClient, TaskSlices slices)
                throws IOException {
            return message.open(in -> executorState.wire.read(Value.class, in));
        }
    }

    /** The task's partition holds the slices that it reads or, unless it is cached, says which they are. */
    record Partitioned(Shape shape, InputSource origin, boolean cached) implements Supply {
        @Override
        public Value open(ExecutorState executorState, DriverRpcClient rpcClient, TaskSlices slices)
                throws IOException {
            return new ExternalMatrix(shape, slices.next(origin, cached));
        }
    }

    /** For an input that is not in the driver's memory: each slice is loaded when an iteration reads it. */
    record OnDemand(Shape shape, InputSource origin) implements Supply {
        @Override
        public Value open(ExecutorState executorState, DriverRpcClient rpcClient, TaskSlices slices)
                throws IOException {
            return new ExternalMatrix(shape, origin.open(executorState, rpcClient));
        }
    }
}
