package dev.weft.builtin.catalog;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Builtin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Writes the tables of {@code docs/builtins.md} from the declarations, and checks that the page has them. */
class ReferenceTest {
    private static final Path PAGE = Path.of("../docs/builtins.md");
    private static final String START = "<!-- Generated from the declarations by ReferenceTest. -->\n";
    private static final String END = "\n<!-- End of the generated part. -->";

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
        // Built-ins with one summary share a row.
        Map<String, Map<String, StringJoiner>> families = new LinkedHashMap<>();
        Builtins.families().forEach((name, family) -> {
            Builtin builtin = requireNonNull(Builtins.find(name));
            if (builtin.name().equals(name)) {
                families.computeIfAbsent(family, unused -> new LinkedHashMap<>())
                        .computeIfAbsent(builtin.help().summary(), unused -> new StringJoiner(", "))
                        .add(usage(builtin));
            }
        });
        StringBuilder text = new StringBuilder();
        families.forEach((family, rows) -> {
            text.append("\n## " + family + "\n\n| Call | Meaning |\n|---|---|\n");
            rows.forEach((summary, calls) -> text.append("| " + calls + " | " + summary + " |\n"));
        });
        return text.toString();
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
