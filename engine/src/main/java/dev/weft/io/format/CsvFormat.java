package dev.weft.io.format;

import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.csv.CsvFrameReader;
import dev.weft.io.csv.CsvMatrixReader;
import dev.weft.io.csv.CsvSplits;
import dev.weft.io.file.SplitFile;
import dev.weft.io.option.Option;
import dev.weft.io.text.Formulas;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line for each row. */
final class CsvFormat implements FileFormat {
    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<String> extensions() {
        return List.of(".csv", ".tsv");
    }

    @Override
    public boolean holdsFrames() {
        return true;
    }

    @Override
    public Grid read(Reading file) throws IOException {
        return file.wantsFrame()
                ? CsvFrameReader.read(file.text(), file.options(), file.source(), file.workspace())
                : CsvMatrixReader.read(file.text(), file.options(), file.source(), file.workspace());
    }

    @Override
    public List<Class<? extends SplitFile.Syntax>> splitSyntaxes() {
        return List.of(CsvSplits.class);
    }

    @Override
    public @Nullable SplitFile index(Reading file, long mostBytes) throws IOException {
        CsvMatrixReader reader = CsvMatrixReader.open(file.text(), file.options(), file.source(), file.workspace());
        return reader == null ? null : reader.index(mostBytes);
    }

    @Override
    public void write(Grid grid, Writing file) throws IOException {
        TextWriters out = file.text();
        String sep = file.separator(Option.SEP, ",");
        boolean header = file.options().flag(Option.HEADER, false);
        file.sidecar().put(Option.HEADER, header);
        boolean escape = grid instanceof Frame frame
                && file.options().flag(Option.ESCAPE_FORMULAS, true)
                && Formulas.occurIn(frame, file.workspace());
        if (escape) {
            file.sidecar().put(Option.ESCAPE_FORMULAS, true);
        }
        if (header) {
            out.csvHeader(grid instanceof Frame frame ? frame.names() : Frame.defaultNames(grid.cols()), sep, escape);
        }
        if (grid instanceof Frame frame) {
            out.csv(frame, sep, escape);
        } else {
            out.csv((Matrix) grid, sep, file.options().flag(Option.SPARSE, false));
        }
    }
}
