package dev.weft.exec.output;

import dev.weft.io.file.DataPath;
import dev.weft.io.folder.Replacement;
import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Holds the files that iterations write, each in a hidden folder near its target, until it is their turn. */
public final class Staging {
    private final Set<StagedFile> pending = ConcurrentHashMap.newKeySet();

    public StagedFile stage(DataPath destination, Output output, Span site, Consumer<Path> writer) {
        try {
            Path near = output.stagingFolder(destination.name(), destination.path());
            StagedFile staged = new StagedFile(Files.createTempDirectory(near, ".weft-"), destination, site);
            pending.add(staged);
            writer.accept(staged.path());
            return staged;
        } catch (IOException e) {
            throw cannotWrite(destination.name(), e);
        }
    }

    public static ScriptError cannotWrite(String name, IOException cause) {
        return new ScriptError(
                "cannot write " + name + ": " + Reasons.of(cause),
                "check the path, its permissions and the free space");
    }

    public static Path sidecar(Path file) {
        return file.resolveSibling(file.getFileName() + ".mtd");
    }

    /** Removes what iterations after a failure wrote. */
    public void discardAll() {
        for (StagedFile file : pending) {
            file.discard();
        }
    }

    /** A file and its sidecar, written but not yet in place. */
    public final class StagedFile {
        private final Path folder;
        public final DataPath destination;
        public final Path target;
        public final Span site;

        private StagedFile(Path folder, DataPath destination, Span site) {
            this.folder = folder;
            this.destination = destination;
            this.target = destination.path();
            this.site = site;
        }

        public Path path() {
            return folder.resolve(target.getFileName());
        }

        void moveIntoPlace() {
            try {
                Replacement.move(path(), destination);
            } catch (ScriptError e) {
                throw e.at(site);
            }
            discard();
        }

        public void discard() {
            pending.remove(this);
            for (Path leftover : List.of(path(), sidecar(path()), folder)) {
                boolean unused = leftover.toFile().delete();
            }
        }
    }
}
