package dev.weft.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the tutorial as a reader would. It saves each {@code r} block under the name in its first line, and gives each
 * command of a {@code console} block. What that shows must be on the page, whole or up to a closing "...".
 */
class TutorialTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(r|console)\\n(.*?)^```");
    private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ weft (.*)\\n((?:(?!\\$ ).*\\n)*)");

    @TempDir
    Path folder;

    @Test
    void everyCommandShowsWhatThePageSays() throws IOException {
        String page = Files.readString(Outcome.PROJECT.resolve("docs/tutorial.md"));
        int commands = 0;
        for (MatchResult block : BLOCK.matcher(page).results().toList()) {
            String text = block.group(2);
            if (block.group(1).equals("r")) {
                Files.writeString(folder.resolve(text.substring("# ".length(), text.indexOf('\n'))), text);
            } else {
                for (MatchResult command : COMMAND.matcher(text).results().toList()) {
                    give(command.group(1), command.group(2).strip());
                    commands++;
                }
            }
        }
        assertThat(page.lines().filter(line -> line.startsWith("$ ")))
                .isNotEmpty()
                .hasSize(commands);
    }

    private void give(String arguments, String expected) {
        Outcome outcome = Outcome.of(folder, arguments.split(" "));
        String shown = (outcome.err() + outcome.out()).strip();
        if (expected.endsWith("...")) {
            assertThat(shown).as(arguments).startsWith(expected.substring(0, expected.length() - "...".length()));
        } else {
            assertThat(shown).as(arguments).isEqualTo(expected);
        }
        assertThat(outcome.status()).as(arguments).isEqualTo(expected.contains(": error: ") ? 1 : 0);
    }
}
