package dev.weft.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Javac;
import dev.weft.tests.Outcome;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs the Java blocks of the manual, each a sequence of statements below its imports. One that opens with
 * {@code java no-run} is only compiled, and one that opens with {@code java excerpt} must stand in the engine's source.
 */
class DocSnippetsTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\b *(.*?)\\n(.*?)^ *```");

    private record Snippet(String place, String kind, String code) {}

    @TestFactory
    Stream<DynamicTest> everyJavaBlockWorks(@TempDir Path folder) throws IOException {
        List<Snippet> snippets = snippets();
        assertThat(snippets).isNotEmpty().extracting(Snippet::kind).isSubsetOf("", "no-run", "excerpt");
        Map<String, String> sources = new TreeMap<>();
        for (Snippet snippet : snippets) {
            if (!snippet.kind.equals("excerpt")) {
                sources.put(snippet.place, asClass(snippet));
            }
        }
        URLClassLoader classes = Javac.compile(folder, sources);
        classes.setDefaultAssertionStatus(true);
        return snippets.stream()
                .filter(snippet -> !snippet.kind.equals("no-run"))
                .map(snippet -> DynamicTest.dynamicTest(snippet.place, () -> {
                    if (snippet.kind.isEmpty()) {
                        classes.loadClass(snippet.place).getMethod("run").invoke(null);
                    } else {
                        assertThat(isInEngine(snippet.code)).as(snippet.code).isTrue();
                    }
                }));
    }

    private static List<Snippet> snippets() throws IOException {
        List<Snippet> snippets = new ArrayList<>();
        List<Path> pages = files("docs", ".md");
        pages.add(Outcome.PROJECT.resolve("README.md"));
        pages.add(Outcome.PROJECT.resolve("CONTRIBUTING.md"));
        for (Path page : pages) {
            String text = Files.readString(page);
            for (MatchResult block : BLOCK.matcher(text).results().toList()) {
                long line = text.substring(0, block.start()).lines().count() + 1;
                String place = page.getFileName().toString().replaceAll("\\W", "_") + "_" + line;
                snippets.add(new Snippet(place, block.group(1), block.group(2)));
            }
        }
        return snippets;
    }

    private static String asClass(Snippet snippet) {
        Map<Boolean, String> lines = snippet.code
                .lines()
                .collect(Collectors.partitioningBy(
                        line -> line.strip().startsWith("import "), Collectors.joining("\n")));
        return "%s%npublic class %s { public static void run() throws Exception {%n%s%n}}"
                .formatted(lines.get(true), snippet.place, lines.get(false));
    }

    private static boolean isInEngine(String code) throws IOException {
        for (Path source : files("engine/src/main/java", ".java")) {
            if (Files.readString(source).replaceAll("\\s", "").contains(code.replaceAll("\\s", ""))) {
                return true;
            }
        }
        return false;
    }

    private static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> all = Files.walk(Outcome.PROJECT.resolve(folder))) {
            return all.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .collect(Collectors.toCollection(ArrayList::new));
        }
    }
}
