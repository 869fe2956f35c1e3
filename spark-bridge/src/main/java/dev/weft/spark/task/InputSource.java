package dev.weft.spark.task;

import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Storage;
import dev.weft.io.file.SplitFile;
import dev.weft.spark.rpc.DriverRpcClient;
import dev.weft.spark.rpc.Request;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Map;

/** Where an executor gets the cells of an input that is not broadcast. */
public sealed interface InputSource extends Serializable {
    /** @param rpcClient to the handler of the job that is running, which knows the input by its id */
    Storage open(ExecutorState executorState, DriverRpcClient rpcClient) throws IOException;

    /** The driver sends them when it is asked. */
    record AtDriver(String id) implements InputSource {
        @Override
        public Storage open(ExecutorState executorState, DriverRpcClient rpcClient) {
            return region -> {
                try {
                    return rpcClient.ask(new Request.Cells(id, region), Matrix.class);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            };
        }
    }

    /** The executor parses them out of the file from which the script read the input. */
    record InFile(String id, BroadcastMessage<HadoopInput> index, Map<String, String> mounts) implements InputSource {
        @Override
        public Storage open(ExecutorState executorState, DriverRpcClient rpcClient) throws IOException {
            return index.open(
                            in -> new HadoopInput(executorState.wire.read(SplitFile.class, in), mounts, executorState))
                    .backedBy(new AtDriver(id).open(executorState, rpcClient));
        }
    }
}
