package dev.weft.exec;

import static java.util.Objects.requireNonNull;

import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Holds the files that iterations write, each in a hidden folder near its target, until it is their turn. */
final class Staging {
    private final Set<StagedFile> pending = ConcurrentHashMap.newKeySet();

    StagedFile stage(Path target, Span site, Consumer<Path> writer) {
        // In the nearest folder that exists: the move is then atomic, and a loop that fails leaves no new folder.
        Path near = target.getParent();
        while (near != null && !Files.isDirectory(near)) {
            near = near.getParent();
        }
        if (near == null) {
            throw new ScriptError("cannot write to " + target, "give the path of a file");
        }
        try {
            StagedFile staged = new StagedFile(Files.createTempDirectory(near, ".weft-"), target, site);
            pending.add(staged);
            writer.accept(staged.path());
            return staged;
        } catch (IOException e) {
            throw cannotWrite(target, e);
        }
    }

    /** Removes what iterations after a failure wrote. */
    void discardAll() {
        for (StagedFile file : pending) {
            file.discard();
        }
    }

    private static ScriptError cannotWrite(Path target, IOException cause) {
        return new ScriptError("cannot write " + target + ": " + cause, "check the path, its permissions and the free space");
    }

    /** A file and its sidecar, written but not yet in place. */
    final class StagedFile {
        private final Path folder;
        final Path target;
        final Span site;

        private StagedFile(Path folder, Path target, Span site) {
            this.folder = folder;
            this.target = target;
            this.site = site;
        }

        Path path() {
            return folder.resolve(target.getFileName());
        }

        void moveIntoPlace() {
            try {
                Files.createDirectories(requireNonNull(target.getParent()));
                Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
                if (Files.exists(sidecar(path()))) {
                    Files.move(sidecar(path()), sidecar(target), StandardCopyOption.ATOMIC_MOVE);
                } else {
                    Files.deleteIfExists(sidecar(target));
                }
            } catch (IOException e) {
                throw cannotWrite(target, e).at(site);
            }
            discard();
        }

        private void discard() {
            pending.remove(this);
            for (Path leftover : List.of(path(), sidecar(path()), folder)) {
                boolean unused = leftover.toFile().delete();
            }
        }

        private static Path sidecar(Path file) {
            return file.resolveSibling(file.getFileName() + ".mtd");
        }
    }
}
