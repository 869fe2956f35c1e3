package dev.weft.io.csv;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InputFile;
import dev.weft.io.file.SplitFile;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.Place;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Each split is whole lines of a csv file, of which the options and the file's head have settled this much. */
public record CsvSplits(
        String separator, int firstField, String decimalMarks, boolean fills, double fillValue, Set<?> naStrings)
        implements SplitFile.Syntax {
    static CsvSplits of(CsvText csv, int firstField, FileOptions options, boolean fills) {
        return new CsvSplits(
                csv.separator(),
                firstField,
                options.text(Option.DEC, ".,"),
                fills,
                options.fillValue(),
                Set.copyOf(options.naStrings()));
    }

    @Override
    public Matrix parse(byte[] bytes, Region region, DataPath source) throws IOException {
        FileOptions options = new FileOptions()
                .restore(Option.DEC, decimalMarks)
                .restore(Option.DEFAULT, fillValue)
                .restore(Option.NA_STRINGS, naStrings);
        TextChunk lines = TextChunk.whole(new InputFile(source, bytes));
        CsvHead.Table table = new CsvHead.Table(
                new Text(List.of(lines)),
                firstField,
                region.cols(),
                new Place(lines, 1, 0),
                firstField + region.cols(),
                false);
        DenseMatrix cells = DenseMatrix.allocate(region.rows(), region.cols());
        new CsvCells(separator, table, options, fills, source).parse(lines, cells.array(), 0, region.rows());
        return cells;
    }

    @Override
    public boolean isText() {
        return true;
    }
}
