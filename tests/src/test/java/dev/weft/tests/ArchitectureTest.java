package dev.weft.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.SparseMatrix;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** An area, with the packages below it, may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "runtime",
            "data",
            "kernel",
            "io",
            "loop",
            "scratch",
            "program",
            "syntax",
            "builtin",
            "analysis",
            "optimize",
            "lineage",
            "exec",
            "serialization",
            "actors",
            "internal",
            "cluster",
            "testkit",
            "cli");

    private static final List<String> EXEC_LAYERS = Stream.of(
                    "output",
                    "profile",
                    "run",
                    "step",
                    "invariant",
                    "reduction",
                    "shared",
                    "interpreter",
                    "batch",
                    "codegen",
                    "lockstep",
                    "tier",
                    "parfor",
                    "trace")
            .map(name -> "exec." + name)
            .toList();

    private static final Pattern CHAIN =
            Pattern.compile("\\b(?!this\\b)[a-z]\\w*(?:\\(\\))?\\.[a-z]\\w*(\\(\\))?\\.[a-z]\\w*(\\(\\))?\\.[a-z]\\w*");

    private static final List<String> MODULES =
            List.of("engine", "serialization", "actors", "cluster", "testkit", "cli", "spark-bridge");

    private static final String API = "dev.weft";

    private static final JavaClasses WEFT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.weft");

    @Test
    void everyClassIsInALayer() {
        classes()
                .that()
                .resideOutsideOfPackage(API)
                .should()
                .resideInAnyPackage(packages(LAYERS))
                .check(WEFT);
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        requireOrder(LAYERS);
        requireOrder(EXEC_LAYERS);
    }

    private static void requireOrder(List<String> layers) {
        for (int i = 1; i < layers.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(layers.subList(0, i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(layers.subList(i, i + 1)))
                    .check(WEFT);
        }
    }

    /** A class is given what it needs, and does not dig for it through the fields of its neighbours' neighbours. */
    @Test
    void noClassReachesThroughFields() throws IOException {
        assertThat(reachesIn("table.context\n.run.log(text); site.call().target.name; this.a.b.c(); a.b().c().d()"))
                .containsExactly("table.context.run.log", "site.call().target.name");
        for (Path file : sources()) {
            assertThat(reachesIn(Files.readString(file))).as("%s", file).isEmpty();
        }
    }

    @Test
    void noTwoClassesHaveOneName() throws IOException {
        assertThat(sources())
                .map(file -> file.getFileName().toString())
                .filteredOn(name -> !name.equals("package-info.java"))
                .contains("Submit.java")
                .doesNotHaveDuplicates();
    }

    /** The main Java files of every module. */
    private static List<Path> sources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module : MODULES) {
            try (Stream<Path> files = Files.walk(Outcome.PROJECT.resolve(module + "/src/main/java"))) {
                files.filter(Files::isRegularFile).forEach(sources::add);
            }
        }
        return sources;
    }

    /** Each {@code a.b.c.d} of fields and getters, unless {@code b} and {@code c} are both calls, as in a stream. */
    private static List<String> reachesIn(String source) {
        String code =
                source.replaceAll("(?m)^(import|package) .*|\"[^\"\\n]*\"", "").replaceAll("\\s+\\.", ".");
        return CHAIN.matcher(code)
                .results()
                .filter(chain -> chain.group(1) == null || chain.group(2) == null)
                .map(MatchResult::group)
                .toList();
    }

    /** By their files, since Spark's module is not on this class path. */
    @Test
    void noPackagesOfAnyModuleFormACycle() {
        JavaClasses all = new ClassFileImporter()
                .importPaths(MODULES.stream()
                        .map(module -> Outcome.PROJECT.resolve(module).resolve("target/classes"))
                        .toList());

        assertThat(all).anyMatch(type -> type.getPackageName().startsWith("dev.weft.spark"));
        slices().matching("dev.(**)").should().beFreeOfCycles().check(all);
    }

    /** The exceptions are inner loops over single cells, which lie beside the code that they serve. */
    @Test
    void onlyKernelsAndStoresSeeTheArrayOfAMatrix() {
        List<String> owners = List.of("data", "kernel", "io", "scratch", "serialization");
        assertThat(Stream.of(
                                WEFT.get(DenseMatrix.class).getMethod("array"),
                                WEFT.get(SparseMatrix.class).getMethod("values"))
                        .flatMap(method -> method.getAccessesToSelf().stream())
                        .map(access -> access.getOriginOwner().getName().substring(API.length() + 1))
                        .filter(user -> owners.stream().noneMatch(owner -> user.startsWith(owner + "."))))
                .containsOnly(
                        "DmlMatrix",
                        "exec.codegen.CellAccess",
                        "exec.reduction.ReducedProduct",
                        "exec.shared.CellReduction",
                        "lineage.Hashes");
    }

    @Test
    void theApiShowsNoInternalType() {
        for (JavaClass owner : WEFT) {
            if (owner.getPackageName().equals(API) && owner.getModifiers().contains(JavaModifier.PUBLIC)) {
                assertThat(owner.getMembers())
                        .filteredOn(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatExtracting(member -> member.getAllInvolvedRawTypes())
                        .noneMatch(type -> type.getPackageName().startsWith(API + ".")
                                || (type.getPackageName().equals(API)
                                        && !type.getModifiers().contains(JavaModifier.PUBLIC)));
            }
        }
    }

    /** All else belongs in {@code internal}. These call or make the API's types, and so would form a cycle from there. */
    @Test
    void theApisPackageHasFewTypesThatAreNotPublic() {
        assertThat(WEFT)
                .filteredOn(type -> type.getPackageName().equals(API) && type.isTopLevelClass())
                .filteredOn(type -> !type.getModifiers().contains(JavaModifier.PUBLIC))
                .extracting(JavaClass::getSimpleName)
                .containsExactlyInAnyOrder(
                        "ArrayTerminal",
                        "EffectsTerminal",
                        "ListTerminal",
                        "ReduceTerminal",
                        "SumTerminal",
                        "HoconSettings",
                        "JavaCall",
                        "JobQueue",
                        "PublicTypes",
                        "package-info");
    }

    @Test
    void theEngineKnowsNothingOfWhereLoopsRun() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(LAYERS.subList(0, LAYERS.indexOf("serialization"))))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.pekko..", "org.apache.spark..", "com.esotericsoftware..", "scala..")
                .check(WEFT);
    }

    /** ANTLR generates two that are not, and never assigns them again. */
    @Test
    void staticFieldsAreFinal() {
        fields().that()
                .areStatic()
                .and()
                .haveFullNameNotMatching(".*DmlLexer.(channel|mode)Names")
                .should()
                .beFinal()
                .check(WEFT);
    }

    /** The one exception keeps each built-in's immutable declaration, made on first use to save start-up time. */
    @Test
    void noStaticFieldHoldsAMutableContainer() throws IllegalAccessException {
        List<String> mutable = new ArrayList<>();
        for (JavaClass owner : WEFT) {
            for (JavaField field : owner.getFields()) {
                if (field.getModifiers().contains(JavaModifier.STATIC) && isMutableContainer(field.reflect())) {
                    mutable.add(field.getFullName());
                }
            }
        }
        assertThat(mutable).containsExactly("dev.weft.builtin.catalog.Builtins.DECLARED");
    }

    private static boolean isMutableContainer(Field field) throws IllegalAccessException {
        field.setAccessible(true);
        Object value = field.get(null);
        String type = (value == null ? field.getType() : value.getClass()).getName();
        if (value instanceof Collection || value instanceof Map) {
            return !type.contains("Immutable") && !type.contains("Unmodifiable");
        }
        return value instanceof ThreadLocal || value instanceof Appendable || type.startsWith("java.util.concurrent.");
    }

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "dev.weft." + layer + "..").toArray(String[]::new);
    }
}
