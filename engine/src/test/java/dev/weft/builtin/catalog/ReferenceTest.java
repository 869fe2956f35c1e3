package dev.weft.builtin.catalog;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Writes the tables of {@code docs/builtins.md} from the declarations, and checks that the page has them. */
class ReferenceTest {
    private static final Path PAGE = Path.of("../docs/builtins.md");
    private static final String START = "<!-- Generated from the declarations by ReferenceTest. -->\n";
    private static final String END = "\n<!-- End of the generated part. -->";
    private static final List<Map.Entry<String, String>> HEADINGS = List.of(
            Map.entry("OperatorBuiltins", "Cell-wise functions and aggregates"),
            Map.entry("ValueBuiltins", "Sizes and casts"),
            Map.entry("ConstructionBuiltins", "Making matrices"),
            Map.entry("TextBuiltins", "Text and stopping"),
            Map.entry("FileBuiltins", "Files"),
            Map.entry("ArrangementBuiltins", "Joining and reordering"),
            Map.entry("SelectionBuiltins", "Dropping and finding"),
            Map.entry("StatisticBuiltins", "Statistics"),
            Map.entry("TableBuiltins", "Counting by category"),
            Map.entry("RandomBuiltins", "Chance"),
            Map.entry("AlgebraBuiltins", "Linear algebra"),
            Map.entry("ListBuiltins", "Lists and calls"),
            Map.entry("FrameBuiltins", "Frames"),
            Map.entry("DistinctBuiltins", "Different values"),
            Map.entry("TransformBuiltins", "From a frame to features"),
            Map.entry("DistributionBuiltins", "Distributions"));

    @Test
    void everyBuiltinSaysWhatItTakesAndDoes() {
        for (String name : Builtins.names()) {
            Builtin builtin = requireNonNull(Builtins.find(name));
            assertThat(builtin.help().summary()).as(name).endsWith(".");
            assertThat(builtin.help().parameters().isEmpty()).as(name).isNotEqualTo(builtin.variadic());
        }
    }

    @Test
    void thePageIsCurrent() throws IOException {
        String page = Files.readString(PAGE);
        String current = page.substring(0, page.indexOf(START)) + START + tables() + page.substring(page.indexOf(END));
        if (Boolean.getBoolean("weft.updateDocs")) {
            Files.writeString(PAGE, current);
        }
        assertThat(Files.readString(PAGE))
                .as("run this test with -Dweft.updateDocs=true to rewrite the page")
                .isEqualTo(current);
    }

    private static String tables() {
        Map<String, BuiltinFamily> families = new HashMap<>();
        Builtins.families().forEach(family -> families.put(family.getClass().getSimpleName(), family));
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, String> heading : HEADINGS) {
            text.append("\n## " + heading.getValue() + "\n\n| Call | Meaning |\n|---|---|\n");
            rows(families.remove(heading.getKey()))
                    .forEach((summary, calls) -> text.append("| " + calls + " | " + summary + " |\n"));
        }
        assertThat(families.values())
                .as("families without a heading")
                .allMatch(family -> rows(family).isEmpty());
        return text.toString();
    }

    /** Built-ins with one summary share a row. */
    private static Map<String, StringJoiner> rows(BuiltinFamily family) {
        Map<String, StringJoiner> rows = new LinkedHashMap<>();
        for (String entry : family.names()) {
            if (!entry.startsWith("%")) {
                Builtin builtin =
                        requireNonNull(Builtins.find(Builtins.spellings(entry).get(0)));
                rows.computeIfAbsent(builtin.help().summary(), unused -> new StringJoiner(", "))
                        .add(usage(builtin));
            }
        }
        return rows;
    }

    private static String usage(Builtin builtin) {
        StringJoiner parameters =
                new StringJoiner(", ").setEmptyValue(builtin.help().parameters());
        for (int i = 0; i < builtin.parameters().size(); i++) {
            String parameter = builtin.parameters().get(i);
            parameters.add(i < builtin.required() ? parameter : "[" + parameter + "]");
        }
        String aliases = builtin.aliases().isEmpty() ? "" : " (also `" + String.join("`, `", builtin.aliases()) + "`)";
        return "`" + builtin.name() + "(" + parameters + ")`" + aliases;
    }
}
