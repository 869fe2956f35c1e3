package dev.weft.lineage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.io.file.DataPath;
import dev.weft.io.folder.FileSet;
import dev.weft.program.LibraryNames;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** SHA-256 of files and values. That of a file is what {@code sha256sum} prints. */
public final class Hashes {
    static final String PREFIX = "sha256:";

    private final MessageDigest digest;
    private final ByteBuffer buffer;

    private Hashes(int bufferBytes) {
        buffer = ByteBuffer.allocate(bufferBytes);
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    /**
     * Of all that {@code read} would open. Null if there is no such file.
     *
     * @throws ScriptError if it cannot be read
     */
    public static Trace.@Nullable Input ofFile(DataPath file) {
        Map<FileSet.Kind, String> hashes = new EnumMap<>(FileSet.Kind.class);
        List<String> parts = new ArrayList<>();
        try {
            FileSet.visit(file, (kind, name, content) -> {
                if (kind == FileSet.Kind.PART) {
                    parts.addAll(List.of(name, ofStream(content)));
                } else {
                    hashes.put(kind, ofStream(content));
                }
            });
        } catch (IOException e) {
            throw new ScriptError("cannot read " + file.name() + ": " + e.getMessage(), "check the path and the disk");
        }
        String hash = parts.isEmpty() ? hashes.get(FileSet.Kind.DATA) : ofTexts(parts);
        return hash == null ? null : new Trace.Input(file.name(), hash, hashes.get(FileSet.Kind.SIDECAR));
    }

    /** Of the functions that can be called by name, given the files of a library by path. */
    public static String ofLibrary(Map<String, Source> files) {
        List<String> texts = new ArrayList<>();
        for (Map.Entry<String, Source> file : new TreeMap<>(files).entrySet()) {
            if (file.getKey().startsWith(LibraryNames.FOLDER)) {
                texts.add(file.getKey());
                texts.add(file.getValue().text());
            }
        }
        return ofTexts(texts);
    }

    /** It is the same for a matrix's dense and sparse forms. */
    public static String ofValue(Value value) {
        Hashes hashes = new Hashes(1 << 12);
        hashes.add(value);
        return hashes.finish();
    }

    static String ofTexts(List<String> texts) {
        Hashes hashes = new Hashes(Long.BYTES);
        hashes.add(texts);
        return hashes.finish();
    }

    private static String ofStream(InputStream content) throws IOException {
        Hashes hashes = new Hashes(0);
        content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), hashes.digest));
        return hashes.finish();
    }

    private void add(@Nullable Value value) {
        add(value == null ? "null" : value.type().name());
        if (value instanceof DoubleValue number) {
            add(Double.doubleToLongBits(number.value()));
        } else if (value instanceof Scalar scalar) {
            add(scalar.text());
        } else if (value instanceof ListValue list) {
            add(list.names());
            add(list.size());
            for (Value entry : list.entries()) {
                add(entry);
            }
        } else if (value instanceof Frame frame) {
            add(frame.rows());
            add(frame.names());
            for (int col = 0; col < frame.cols(); col++) {
                for (int row = 0; row < frame.rows(); row++) {
                    add(frame.get(row, col));
                }
            }
        } else if (value instanceof Matrix matrix) {
            addCells(matrix);
        }
    }

    private void addCells(Matrix matrix) {
        add(matrix.rows());
        add(matrix.cols());
        double[] cells = new double[matrix instanceof SparseMatrix ? 0 : matrix.cols()];
        for (int row = 0; row < matrix.rows(); row++) {
            long start = (long) row * matrix.cols();
            if (matrix instanceof SparseMatrix sparse) {
                for (int at = sparse.start(row); at < sparse.end(row); at++) {
                    addCell(start + sparse.columns()[at], sparse.values()[at]);
                }
            } else {
                matrix.readRow(row, 0, cells.length, cells, 0);
                for (int col = 0; col < cells.length; col++) {
                    addCell(start + col, cells[col]);
                }
            }
        }
        add(-1);
    }

    private void addCell(long position, double cell) {
        long bits = Double.doubleToLongBits(cell);
        if (bits != 0) {
            add(position);
            add(bits);
        }
    }

    private void add(List<String> texts) {
        add(texts.size());
        for (String text : texts) {
            add(text);
        }
    }

    private void add(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        add(bytes.length);
        flush();
        digest.update(bytes);
    }

    private void add(long number) {
        if (!buffer.hasRemaining()) {
            flush();
        }
        buffer.putLong(number);
    }

    private void flush() {
        digest.update(buffer.flip());
        buffer.clear();
    }

    private String finish() {
        flush();
        return PREFIX + HexFormat.of().formatHex(digest.digest());
    }
}
