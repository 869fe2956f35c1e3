package dev.weft.io.folder;

import dev.weft.io.file.DataPath;
import dev.weft.io.file.OutputFile;
import dev.weft.io.text.Place;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a file and its sidecar. Both are written under hidden names beside the target and then renamed, so a failure
 * leaves the old ones as they were, and nobody sees half a file or a sidecar that describes other data.
 */
public final class Replacement implements AutoCloseable {
    /** As Hadoop, Spark and SystemDS name the files of one result, with their checksum files. */
    private static final String PART_NAME = "\\.?(part-([mr]-)?\\d+([-_.].*)?|\\d+-[mr]-\\d+|_SUCCESS)(\\.crc)?";

    private final DataPath target;
    private final Path data;
    private final Path sidecar;
    private final Path newData;
    private final Path newSidecar;
    private final @Nullable Access access;
    private boolean sidecarHolds;

    public Replacement(DataPath target) throws IOException {
        this.target = target;
        Path path = target.path().toAbsolutePath();
        Path folder = path.getParent();
        String name = String.valueOf(Path.of(target.name()).getFileName());
        if (folder == null || target.name().isEmpty() || name.equals(".") || name.equals("..")) {
            throw new ScriptError(
                    "cannot write " + Place.quote(target.name()) + ": the path names no file", "add a file name");
        }
        target.requireWritable();
        this.data = Files.exists(path) ? path.toRealPath() : path;
        target.sidecar().requireWritable();
        // Through a link, the hidden file goes beside the real one.
        target.folders().requireWritable(data, target.name());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        checkReplaceable(target);
        this.sidecar = target.sidecar().path();
        if (Files.isDirectory(sidecar)) {
            throw target.sidecar().error("a folder stands where the sidecar belongs", "choose another path");
        }
        this.access = Access.of(data);
        this.newData = hiddenBeside(data);
        this.newSidecar = hiddenBeside(sidecar);
    }

    /** Moves a file that was written elsewhere, and its sidecar if it has one, to where the script wants it. */
    public static void move(Path staged, DataPath target) {
        Path stagedSidecar =
                new DataPath(target.name(), staged, target.folders()).sidecar().path();
        try (Replacement replacement = new Replacement(target)) {
            replacement.adopt(staged);
            if (Files.exists(stagedSidecar)) {
                replacement.writeSidecar(Files.readAllBytes(stagedSidecar));
            }
            replacement.commit();
        } catch (IOException e) {
            throw target.cannot("write", e);
        }
    }

    private void adopt(Path staged) throws IOException {
        if (access != null && access.mayHaveList()) {
            try (OutputStream out = open(() -> {})) {
                Files.copy(staged, out);
            }
            return;
        }
        if (access != null) {
            Files.setPosixFilePermissions(staged, Access.OWNER_ONLY);
        }
        Files.move(staged, newData);
        // Closing it forces it to the disk.
        ready(newData, access, target, () -> {}).close();
    }

    /**
     * Replaces the file that has another's name and this ending. It is as private as that one.
     *
     * @param former that of such a file which has been deleted meanwhile
     */
    public static void writeBeside(DataPath file, String ending, byte[] content, @Nullable Access former) {
        DataPath target = new DataPath(
                file.name() + ending, file.path().resolveSibling(file.path().getFileName() + ending), file.folders());
        try (Replacement replacement = new Replacement(target)) {
            Access access = Access.of(file.path());
            access = access == null ? null : access.within(former).within(replacement.access);
            try (OutputStream out = replacement.create(replacement.newData, access, target, () -> {})) {
                out.write(content);
            }
            replacement.commit();
        } catch (IOException e) {
            throw target.cannot("write", e);
        }
    }

    private static void checkReplaceable(DataPath target) throws IOException {
        Path path = target.path();
        if (Files.isDirectory(path)) {
            for (Path entry : Parts.entries(path)) {
                String name = entry.getFileName().toString();
                if (!name.matches(PART_NAME) || !Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
                    throw new ScriptError(
                            "cannot write " + target.name() + ": it is a folder that holds " + Place.quote(name)
                                    + ", which is not a part file",
                            "give the path of a file, or delete the folder first");
                }
            }
        } else if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new ScriptError(
                    "cannot write " + target.name() + ": it is not a regular file",
                    "give the path of a file, or use print");
        }
        if (Files.exists(path) && !Files.isWritable(path)) {
            throw new AccessDeniedException(target.name());
        }
    }

    private static Path hiddenBeside(Path file) {
        return file.resolveSibling(
                ".weft-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    }

    public OutputStream openData(Workspace workspace) throws IOException {
        OutputStream out = open(workspace::poll);
        try {
            return target.isNamedGzip() ? OutputFile.gzipped(out) : out;
        } catch (IOException | RuntimeException e) {
            out.close();
            throw e;
        }
    }

    private OutputStream open(Runnable poll) throws IOException {
        return create(newData, access, target, poll);
    }

    /** One that has no forerunner is as private as the data. If the old one says the same, it stays. */
    public void writeSidecar(byte[] content) throws IOException {
        sidecarHolds = Files.isRegularFile(sidecar)
                && Files.size(sidecar) == content.length
                && Arrays.equals(Files.readAllBytes(sidecar), content);
        if (!sidecarHolds) {
            Access own = Access.of(sidecar);
            Access like = own == null && access != null ? Access.of(newData) : own;
            try (OutputStream out = create(newSidecar, like, target.sidecar(), () -> {})) {
                out.write(content);
            }
        }
    }

    private OutputStream create(Path fresh, @Nullable Access like, DataPath shown, Runnable poll) throws IOException {
        if (like == null) {
            Files.createFile(fresh);
        } else {
            like.create(fresh);
        }
        return ready(fresh, like, shown, poll);
    }

    /** What replaces a file must be on the disk first, or a power cut could leave neither. */
    private OutputStream ready(Path fresh, @Nullable Access like, DataPath shown, Runnable poll) throws IOException {
        OutputStream out = new OutputFile(fresh, Files.exists(data), poll);
        try {
            if (like != null) {
                like.giveTo(fresh, shown);
            }
            return out;
        } catch (IOException | RuntimeException e) {
            out.close();
            throw e;
        }
    }

    /** Two names cannot change at once, so for a moment there is no sidecar, unless the old one still holds. */
    public void commit() throws IOException {
        boolean bringsSidecar = Files.exists(newSidecar);
        List<Path> setAside = new ArrayList<>();
        Path oldSidecar = hiddenBeside(sidecar);
        Path oldFolder = hiddenBeside(data);
        boolean hadSidecar = !sidecarHolds && Files.exists(sidecar, LinkOption.NOFOLLOW_LINKS);
        boolean wasFolder = Files.isDirectory(data);
        if (hadSidecar) {
            setAside.add(rename(sidecar, oldSidecar));
        }
        try {
            if (wasFolder) {
                checkReplaceable(target);
                setAside.addAll(Parts.entries(rename(data, oldFolder)));
                setAside.add(oldFolder);
            }
            rename(newData, data);
        } catch (IOException | ScriptError e) {
            if (Files.exists(oldFolder)) {
                rename(oldFolder, data);
            }
            if (hadSidecar) {
                rename(oldSidecar, sidecar);
            }
            throw e;
        }
        if (bringsSidecar) {
            rename(newSidecar, sidecar);
        }
        for (Path old : setAside) {
            Files.delete(old);
        }
    }

    private static Path rename(Path from, Path to) throws IOException {
        return Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(newData);
        Files.deleteIfExists(newSidecar);
    }
}
