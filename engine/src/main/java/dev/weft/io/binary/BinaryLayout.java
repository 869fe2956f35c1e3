package dev.weft.io.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.InputFile;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** What the reader and the writer of the binary format share. {@code docs/files.md} describes the layout. */
public final class BinaryLayout {
    /** Like that of PNG, it shows when a transfer has changed line ends or dropped the high bit. */
    static final String MAGIC = "\211WEFT\r\n\032";

    static final int VERSION = 1;
    static final int MATRIX = 0;
    static final int FRAME = 1;
    static final int HEADER_BYTES = 36;
    static final int INDEX_ENTRY_BYTES = 12;
    static final int SPARSE_ENTRY_BYTES = 16;

    /** A column's type is stored as its position here. */
    static final List<ValueType> COLUMN_TYPES =
            List.of(ValueType.STRING, ValueType.DOUBLE, ValueType.INT, ValueType.BOOLEAN);

    private BinaryLayout() {}

    public static boolean startsWithMagic(InputFile file) throws IOException {
        return file.read(0, MAGIC.length()).equals(ByteBuffer.wrap(MAGIC.getBytes(ISO_8859_1)));
    }

    static ByteBuffer allocate(long bytes) {
        if (bytes > Matrix.MAX_STORED) {
            throw new ScriptError(
                    "a tile of the binary format is past its limit of 2 GB", "write the value in several files");
        }
        return ByteBuffer.allocate((int) bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Of a frame's cell or a column's name. */
    static long sizeOf(Scalar value) {
        return switch (value.type()) {
            case STRING -> (long) Integer.BYTES + value.text().getBytes(UTF_8).length;
            case BOOLEAN -> 1;
            default -> Long.BYTES;
        };
    }

    static void put(ByteBuffer bytes, Scalar value) {
        switch (value.type()) {
            case DOUBLE -> bytes.putDouble(value.asDouble());
            case INT -> bytes.putLong(value.asLong());
            case BOOLEAN -> bytes.put((byte) value.asLong());
            default -> {
                byte[] text = value.text().getBytes(UTF_8);
                bytes.putInt(text.length).put(text);
            }
        }
    }

    static Scalar get(ByteBuffer bytes, ValueType type) {
        return switch (type) {
            case DOUBLE -> new DoubleValue(bytes.getDouble());
            case INT -> new IntValue(bytes.getLong());
            case BOOLEAN -> BooleanValue.of(bytes.get() != 0);
            default -> {
                int length = bytes.getInt();
                if (length < 0 || length > bytes.remaining()) {
                    throw new BufferUnderflowException();
                }
                byte[] text = new byte[length];
                bytes.get(text);
                yield new StringValue(new String(text, UTF_8));
            }
        };
    }
}
