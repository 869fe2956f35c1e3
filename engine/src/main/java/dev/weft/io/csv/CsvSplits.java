package dev.weft.io.csv;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InputFile;
import dev.weft.io.file.SplitFile;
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
    @Override
    public Matrix parse(byte[] bytes, Region region, DataPath source) throws IOException {
        TextChunk lines = TextChunk.whole(new InputFile(source, bytes));
        int cols = region.cols();
        CsvHead.Table table = new CsvHead.Table(
                new Text(List.of(lines)), firstField, cols, new Place(lines, 1, 0), firstField + cols, false);
        DenseMatrix cells = DenseMatrix.allocate(region.rows(), cols);
        new CsvCells(this, table, source).parse(lines, cells.array(), 0, region.rows());
        return cells;
    }

    @Override
    public boolean isText() {
        return true;
    }
}
