package dev.weft.serialization.checkpoint;

import dev.weft.runtime.ScriptError;
import dev.weft.serialization.codec.ChunkedInputStream;
import dev.weft.serialization.codec.Chunks;
import dev.weft.serialization.codec.Framing;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The file of a checkpoint: a versioned header, and then records that are only ever appended. One run at a time has it.
 * It uses no channel for its bytes, since interrupting any thread would close that for all.
 */
final class JournalFile implements AutoCloseable {
    static final int VERSION = 1;
    static final String NAME = "weft.journal";

    private static final String MAGIC = "WEFTJOURNAL\n";
    private static final byte[] HEADER = ByteBuffer.allocate(MAGIC.length() + Integer.BYTES)
            .put(MAGIC.getBytes(StandardCharsets.US_ASCII))
            .putInt(VERSION)
            .array();

    /** A killed process loses nothing that it wrote; a power cut loses at most this long. */
    private static final long SYNC_NANOS = 5_000_000_000L;

    private final RandomAccessFile guard;
    private final RandomAccessFile file;
    private final OutputStream appender;
    private long syncedAt = System.nanoTime();

    private JournalFile(RandomAccessFile guard, RandomAccessFile file) throws IOException {
        this.guard = guard;
        this.file = file;
        this.appender = new FileOutputStream(file.getFD());
    }

    static JournalFile open(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder, privately(folder, "rwx------"));
        }
        // Closing any descriptor of a file drops the process's lock on it, so a second run in this JVM stops at the
        // guard.
        RandomAccessFile guard = openLocked(folder, "weft.lock");
        try {
            JournalFile journal = new JournalFile(guard, openLocked(folder, NAME));
            try {
                journal.checkHeader(folder.resolve(NAME));
            } catch (IOException | RuntimeException e) {
                journal.file.close();
                throw e;
            }
            return journal;
        } catch (IOException | RuntimeException e) {
            guard.close();
            throw e;
        }
    }

    private static FileAttribute<?>[] privately(Path path, String permissions) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    private static RandomAccessFile openLocked(Path folder, String name) throws IOException {
        Path path = folder.resolve(name);
        try {
            Files.createFile(path, privately(path, "rw-------"));
        } catch (FileAlreadyExistsException e) {
            if (!Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                throw new ScriptError(
                        path + " is not a regular file", "remove it, or give the checkpoint another folder");
            }
        }
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        boolean locked = false;
        try {
            locked = file.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException e) {
            locked = false;
        } finally {
            if (!locked) {
                file.close();
            }
        }
        if (!locked) {
            throw new ScriptError(
                    "another run is using the checkpoint " + folder,
                    "wait for it to end, or give this run another folder");
        }
        return file;
    }

    private void checkHeader(Path path) throws IOException {
        byte[] found = new Reader(0, HEADER.length).readAllBytes();
        int differs = Arrays.mismatch(found, HEADER);
        if (differs == found.length) {
            truncate(0);
            file.write(HEADER);
        } else if (differs >= 0 && (differs < MAGIC.length() || found.length < HEADER.length)) {
            throw new ScriptError(
                    path + " is not a journal of Weft's", "remove it, or give the checkpoint another folder");
        } else if (differs >= 0) {
            throw new ScriptError(
                    path + " has format version " + ByteBuffer.wrap(found).getInt(MAGIC.length())
                            + ", and this Weft reads version " + VERSION,
                    "resume with the release that wrote it, or remove it to start afresh");
        }
    }

    Reader records() throws IOException {
        return new Reader(HEADER.length, length());
    }

    Reader between(long from, long until) {
        return new Reader(from, until);
    }

    synchronized long length() throws IOException {
        return file.length();
    }

    synchronized void truncate(long length) throws IOException {
        file.setLength(length);
    }

    /** Leaves all of the record or none, unless the process dies. */
    synchronized void append(Chunks.Writer record) throws IOException {
        long start = file.length();
        file.seek(start);
        try {
            OutputStream out = new BufferedOutputStream(appender);
            record.writeTo(out);
            out.flush();
        } catch (IOException | RuntimeException | Error e) {
            file.setLength(start);
            throw e;
        }
        if (System.nanoTime() - syncedAt > SYNC_NANOS) {
            file.getFD().sync();
            syncedAt = System.nanoTime();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        try (guard) {
            file.close();
        }
    }

    /** Reads from a place of its own. */
    final class Reader extends ChunkedInputStream {
        private final byte[] buffer;
        private final long until;
        private long bufferEnd;

        private Reader(long from, long until) {
            this.buffer = new byte[(int) Math.min(Framing.MOST_BYTES, until - from)];
            this.until = until;
            this.bufferEnd = from;
        }

        long offset() {
            return bufferEnd - available();
        }

        @Override
        protected @Nullable ByteBuffer next() throws IOException {
            synchronized (JournalFile.this) {
                file.seek(bufferEnd);
                int count = file.read(buffer, 0, (int) Math.min(buffer.length, until - bufferEnd));
                bufferEnd += Math.max(0, count);
                return count > 0 ? ByteBuffer.wrap(buffer, 0, count) : null;
            }
        }
    }
}
