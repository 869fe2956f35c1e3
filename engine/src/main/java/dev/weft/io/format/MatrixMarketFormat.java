package dev.weft.io.format;

import dev.weft.data.Grid;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.coordinate.MatrixMarketReader;
import dev.weft.io.coordinate.Repeats;
import java.io.IOException;

/** A banner, the sizes and the cells. */
final class MatrixMarketFormat implements FileFormat {
    @Override
    public String name() {
        return "mm";
    }

    @Override
    public boolean recognises(Reading file) throws IOException {
        return MatrixMarketReader.hasBanner(file.text());
    }

    @Override
    public boolean writesSidecar() {
        return false;
    }

    @Override
    public Grid read(Reading file) throws IOException {
        return MatrixMarketReader.read(file.text(), file.source(), file.listed(Repeats.sum()));
    }

    @Override
    public void write(Grid grid, Writing file) throws IOException {
        file.text()
                .text(MatrixMarketReader.BANNER + "\n" + grid.rows() + " " + grid.cols() + " " + file.nonZeros()
                        + "\n");
        file.text().cells((Matrix) grid);
    }
}
