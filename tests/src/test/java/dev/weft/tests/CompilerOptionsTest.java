package dev.weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The JVM ignores a directive that matches no method, so moving or renaming a class would silently lose its tuning. */
class CompilerOptionsTest {
    static List<String> patterns() throws IOException {
        return Files.readAllLines(Outcome.PROJECT.resolve("cli/src/main/jvm/compiler.txt")).stream()
                .filter(line -> !line.startsWith("#") && line.contains("::"))
                .map(line -> line.split(",", -1)[1])
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("patterns")
    void eachPatternMatchesAMethod(String pattern) throws ClassNotFoundException {
        String owner = pattern.substring(0, pattern.indexOf("::"));
        ClassFileImporter importer = new ClassFileImporter().withImportOption(new ImportOption.DoNotIncludeTests());
        Iterable<JavaClass> candidates = owner.endsWith("*")
                ? importer.importPackages(owner.substring(0, owner.lastIndexOf('.')))
                : importer.importClasses(Class.forName(owner, false, getClass().getClassLoader()));
        Pattern wanted = Pattern.compile(Pattern.quote(pattern).replace("*", "\\E.*\\Q"));

        assertThat(candidates)
                .flatMap(JavaClass::getMethods)
                .map(method -> method.getOwner().getName() + "::" + method.getName())
                .anyMatch(wanted.asMatchPredicate());
    }
}
