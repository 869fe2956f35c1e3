package dev.weft.io.format;

import dev.weft.data.Grid;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.coordinate.LibsvmReader;
import dev.weft.io.coordinate.Repeats;
import dev.weft.io.option.Option;
import dev.weft.io.text.Place;
import dev.weft.runtime.ScriptError;
import java.io.IOException;

/** A line for each row: its last column as the label, then the other non-zeros with their columns. */
final class LibsvmFormat implements FileFormat {
    @Override
    public String name() {
        return "libsvm";
    }

    @Override
    public boolean countsAllColumns() {
        return false;
    }

    @Override
    public Grid read(Reading file) throws IOException {
        return LibsvmReader.read(
                file.text(), file.options(), file.source(), file.listed(Repeats.mustAgree(file.source())));
    }

    @Override
    public void write(Grid grid, Writing file) throws IOException {
        if (grid.cols() == 0) {
            throw new ScriptError(
                    "libsvm needs a last column for the label, but the matrix has no columns", "use another format");
        }
        String sep = file.separator(Option.SEP, " ");
        String indSep = file.separator(Option.IND_SEP, ":");
        if (sep.equals(indSep)) {
            throw new ScriptError("`sep` and `indSep` are both " + Place.quote(sep), "give two different separators");
        }
        file.sidecar().put(Option.COLS, grid.cols() - 1);
        file.text().libsvm((Matrix) grid, sep, indSep);
    }
}
