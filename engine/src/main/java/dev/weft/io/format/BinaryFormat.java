package dev.weft.io.format;

import dev.weft.data.Grid;
import dev.weft.data.ValueType;
import dev.weft.io.binary.BinaryFile;
import dev.weft.io.binary.BinaryLayout;
import dev.weft.io.binary.BinarySplits;
import dev.weft.io.binary.BinaryWriter;
import dev.weft.io.file.SplitFile;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Weft's own tiles. */
final class BinaryFormat implements FileFormat {
    @Override
    public String name() {
        return "binary";
    }

    @Override
    public boolean recognises(Reading file) throws IOException {
        return BinaryLayout.startsWithMagic(file.parts().first());
    }

    @Override
    public boolean holdsFrames() {
        return true;
    }

    @Override
    public Grid read(Reading file) throws IOException {
        BinaryFile binary = new BinaryFile(file.only());
        file.checkType(binary.type());
        return binary.read(file.workspace());
    }

    @Override
    public List<Class<? extends SplitFile.Syntax>> splitSyntaxes() {
        return List.of(BinarySplits.class);
    }

    @Override
    public @Nullable SplitFile index(Reading file, long mostBytes) throws IOException {
        BinaryFile binary = new BinaryFile(file.only());
        return binary.type() == ValueType.MATRIX ? binary.index(mostBytes, file.workspace()) : null;
    }

    @Override
    public void write(Grid grid, Writing file) throws IOException {
        BinaryWriter.write(grid, file.out(), file.workspace());
    }
}
