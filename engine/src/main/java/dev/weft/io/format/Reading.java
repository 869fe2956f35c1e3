package dev.weft.io.format;

import dev.weft.data.ValueType;
import dev.weft.io.coordinate.CellSpill;
import dev.weft.io.coordinate.ListedCells;
import dev.weft.io.coordinate.Repeats;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InputFile;
import dev.weft.io.folder.Parts;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.Text;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * An open file, or a folder of parts, for a format to read.
 *
 * @param options those of the script and of the sidecar
 * @param spill takes a matrix in a format that lists its cells, if it is too large for memory
 */
public record Reading(
        Parts parts,
        FileOptions options,
        DataPath source,
        Workspace workspace,
        @Nullable CellSpill spill) {
    /** After this, the files no longer read as their bytes. */
    public Text text() throws IOException {
        return parts.text(options);
    }

    /** The file of a format that cannot be cut into parts. */
    public InputFile only() {
        return parts.only(source);
    }

    public boolean wantsFrame() {
        return options.type(Option.DATA_TYPE, ValueType.MATRIX) == ValueType.FRAME;
    }

    /** Fails if another type is asked for. */
    public void checkType(ValueType found) {
        ValueType wanted = options.type(Option.DATA_TYPE, found);
        if (wanted != found) {
            throw source.error(
                    "this file holds " + found.withArticle() + ", not " + wanted.withArticle(),
                    "drop or correct data_type");
        }
    }

    ListedCells listed(Repeats repeats) {
        return new ListedCells(source, repeats, workspace, spill);
    }
}
