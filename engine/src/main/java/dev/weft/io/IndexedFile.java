package dev.weft.io;

import static java.util.Objects.requireNonNull;

import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InputFile;
import dev.weft.io.file.SplitFile;
import dev.weft.io.folder.Parts;
import dev.weft.io.format.FileFormat;
import dev.weft.io.format.Formats;
import dev.weft.io.format.Reading;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A matrix that stays in its file. The file is held open, so it keeps its content even if the script writes to its name.
 * Any thread may load splits.
 */
public final class IndexedFile implements AutoCloseable {
    private final DataPath source;
    private final Parts parts;
    private final SplitFile index;
    private final Map<String, InputFile> files = new HashMap<>();
    private final List<Object> stamps;

    private IndexedFile(DataPath source, Parts parts, SplitFile index, List<Object> stamps) {
        this.source = source;
        this.parts = parts;
        this.index = index;
        this.stamps = stamps;
        for (InputFile file : parts.files()) {
            files.put(file.location().path().toAbsolutePath().toString(), file);
        }
    }

    /**
     * Checks and indexes a file on all free threads, and fails as {@link DataReader#read} would.
     *
     * @param workspace is kept: later loads poll it, on any thread
     * @return null unless it holds a matrix, in a format with splits, that may need more than {@code mostBytes}
     */
    public static @Nullable IndexedFile open(DataPath source, FileOptions given, long mostBytes, Workspace workspace) {
        try {
            Parts parts = new Parts(source, workspace);
            SplitFile index = null;
            try {
                List<Object> stamps = stamps(parts);
                index = index(parts, source, DataReader.settle(source, given, workspace), mostBytes, workspace);
                return index == null ? null : new IndexedFile(source, parts, index, stamps);
            } finally {
                if (index == null) {
                    parts.close();
                }
            }
        } catch (IOException e) {
            throw source.cannot("read", e);
        }
    }

    private static @Nullable SplitFile index(
            Parts parts, DataPath source, FileOptions options, long mostBytes, Workspace workspace) throws IOException {
        if (options.type(Option.DATA_TYPE, ValueType.MATRIX) != ValueType.MATRIX) {
            return null;
        }
        Reading file = new Reading(parts, options, source, workspace, null);
        FileFormat format = Formats.of(file);
        SplitFile index = format.index(file, mostBytes);
        if (index != null) {
            DataReader.checkSize(
                    format, file, index.shape().rows(), index.shape().cols());
        }
        return index;
    }

    /** What tells the files that now have the parts' names from any that replace them. */
    private static List<Object> stamps(Parts parts) {
        List<Object> stamps = new ArrayList<>();
        for (InputFile file : parts.files()) {
            try {
                BasicFileAttributes now = Files.readAttributes(file.location().path(), BasicFileAttributes.class);
                stamps.add(List.of(String.valueOf(now.fileKey()), now.lastModifiedTime(), now.size()));
            } catch (IOException e) {
                stamps.add(e);
            }
        }
        return stamps;
    }

    public SplitFile index() {
        return index;
    }

    /** Whether whoever opens the splits' paths now finds their bytes at their offsets. */
    public boolean isAtItsPaths() {
        return parts.files().stream().allMatch(file -> file.memoryTaken() == 0)
                && stamps(parts).equals(stamps);
    }

    public Matrix load(int position) {
        SplitFile.Split split = index.splits().get(position);
        InputFile file = requireNonNull(files.get(split.path()));
        try {
            return index.parse(split, file.stream(split.offset(), split.offset() + split.length()));
        } catch (IOException e) {
            throw source.cannot("read", e);
        }
    }

    @Override
    public void close() {
        try {
            parts.close();
        } catch (IOException e) {
            throw source.cannot("close", e);
        }
    }
}
