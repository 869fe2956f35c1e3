package dev.weft.spark;

import dev.weft.data.Matrix;
import dev.weft.data.SliceSource;
import dev.weft.io.SplitFile;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Map;

/** Where an executor gets the cells of an input that is not broadcast. */
sealed interface Origin extends Serializable {
    /** @param line to the desk of the job that is running, which knows the input by its id */
    SliceSource open(Outpost outpost, Line line) throws IOException;

    /** The driver sends them when it is asked. */
    record AtDriver(String id) implements Origin {
        @Override
        public SliceSource open(Outpost outpost, Line line) {
            return region -> {
                try {
                    return line.ask(new Request.Cells(id, region), Matrix.class);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            };
        }
    }

    /** The executor parses them out of the file from which the script read the input. */
    record InFile(String id, BroadcastMessage<HadoopInput> index, Map<String, String> mounts) implements Origin {
        @Override
        public SliceSource open(Outpost outpost, Line line) throws IOException {
            return index.open(in -> new HadoopInput(outpost.wire.read(SplitFile.class, in), mounts, outpost))
                    .backedBy(new AtDriver(id).open(outpost, line));
        }
    }
}
