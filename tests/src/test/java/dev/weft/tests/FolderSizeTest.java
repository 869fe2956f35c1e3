package dev.weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A folder that a newcomer can take in has at most 20 Java files. */
class FolderSizeTest {
    private static final int MOST_FILES = 20;

    /** {@link ArchitectureTest} holds what may be there beside the public types. */
    private static final String PUBLIC_API = "actors/src/main/java/dev/weft";

    @Test
    void noOtherFolderHasMoreThanTwentyFiles() throws IOException {
        Map<String, Integer> sizes = new TreeMap<>();
        for (Path source : sources()) {
            String folder = Outcome.PROJECT.relativize(source.getParent()).toString();
            sizes.merge(folder.replace(File.separatorChar, '/'), 1, Integer::sum);
        }
        assertThat(sizes.remove(PUBLIC_API)).isNotNull();
        sizes.values().removeIf(files -> files <= MOST_FILES);

        assertThat(sizes).isEmpty();
    }

    private static List<Path> sources() throws IOException {
        List<Path> sources = new ArrayList<>();
        try (Stream<Path> modules = Files.list(Outcome.PROJECT)) {
            for (Path root : modules.map(module -> module.resolve("src"))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (Stream<Path> files = Files.walk(root)) {
                    files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
                }
            }
        }
        return sources;
    }
}
