package dev.weft.io.binary;

import dev.weft.data.Region;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.SplitFile;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.threads.ThreadBudget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Each split is a tile of the binary format. */
public record BinarySplits() implements SplitFile.Syntax {
    @Override
    public Matrix parse(byte[] bytes, Region region, DataPath source) {
        return BinaryFile.decode(
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN),
                region,
                source,
                new Workspace(new ThreadBudget(1)));
    }

    @Override
    public boolean isText() {
        return false;
    }
}
