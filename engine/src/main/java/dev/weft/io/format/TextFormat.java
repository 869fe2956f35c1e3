package dev.weft.io.format;

import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.coordinate.CellReader;
import dev.weft.io.coordinate.Repeats;
import dev.weft.io.option.Option;
import java.io.IOException;

/** A line for each non-zero: its row, its column and its value. */
final class TextFormat implements FileFormat {
    @Override
    public String name() {
        return "text";
    }

    @Override
    public boolean holdsFrames() {
        return true;
    }

    @Override
    public Grid read(Reading file) throws IOException {
        return file.wantsFrame()
                ? CellReader.readFrame(file.text(), file.options(), file.source(), file.workspace())
                : CellReader.readMatrix(
                        file.text(), file.options(), file.source(), file.listed(Repeats.mustAgree(file.source())));
    }

    @Override
    public void write(Grid grid, Writing file) throws IOException {
        if (grid instanceof Frame frame) {
            file.sidecar().put(Option.NNZ, file.text().cells(frame));
        } else if (file.nonZeros() > 0) {
            file.text().cells((Matrix) grid);
        } else {
            file.text().text("0 0 0\n");
        }
    }
}
