package com.example.extension;

import dev.weft.data.Grid;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.InputFile;
import dev.weft.io.format.FileFormat;
import dev.weft.io.format.Reading;
import dev.weft.io.format.Writing;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** A module's format: four bytes that mark it, the two sizes, and the cells row by row. */
public final class RawFormat implements FileFormat {
    /** It starts as UTF-16 does, so it is lost if Weft takes the file for text first. */
    private static final byte[] MARK = {(byte) 0xFF, (byte) 0xFE, 'R', 'W'};

    private static final int HEADER_BYTES = MARK.length + 2 * Integer.BYTES;

    @Override
    public String name() {
        return "raw";
    }

    @Override
    public boolean recognises(Reading file) throws IOException {
        return file.parts().first().read(0, MARK.length).equals(ByteBuffer.wrap(MARK));
    }

    @Override
    public List<String> extensions() {
        return List.of(".raw");
    }

    @Override
    public Grid read(Reading file) throws IOException {
        InputFile bytes = file.only();
        if (!recognises(file) || bytes.size() < HEADER_BYTES) {
            throw file.source().error("this is not a raw matrix", "name its real format with format=");
        }
        DataInputStream in = new DataInputStream(new BufferedInputStream(bytes.stream(MARK.length, bytes.size())));
        int rows = in.readInt();
        int cols = in.readInt();
        if (rows < 0 || cols < 0 || (long) rows * cols != (bytes.size() - HEADER_BYTES) / Double.BYTES) {
            throw file.source().error("the sizes do not fit the cells", "check that the file is complete");
        }
        DenseMatrix matrix = Allocation.dense(rows, cols, file.source());
        for (int cell = 0; cell < rows * cols; cell++) {
            matrix.set(cell / cols, cell % cols, in.readDouble());
        }
        return matrix;
    }

    @Override
    public void write(Grid grid, Writing file) throws IOException {
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(file.out()));
        out.write(MARK);
        out.writeInt(grid.rows());
        out.writeInt(grid.cols());
        for (int row = 0; row < grid.rows(); row++) {
            for (int col = 0; col < grid.cols(); col++) {
                out.writeDouble(((Matrix) grid).get(row, col));
            }
        }
        out.flush();
    }
}
