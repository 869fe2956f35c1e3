package dev.weft.cli.option;

import dev.weft.runtime.LocalPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The parsed words of any command. A method throws {@link UsageError} if the part that it reads is wrong. */
public class CommandArguments {
    private static final int MOST_THREADS = 4096;

    public final Path workingDirectory;
    final CommandLine parser;

    /** The words that belong to no option. */
    public final List<String> words;

    public CommandArguments(CommandSpec grammar, Path workingDirectory, String... args) {
        this.workingDirectory = workingDirectory;
        this.parser = new CommandLine(grammar);
        try {
            words = List.of(parser.parseArgs(args).matchedPositionalValue(0, new String[0]));
        } catch (CommandLine.ParameterException e) {
            String message = String.valueOf(e.getMessage());
            throw new UsageError(Character.toLowerCase(message.charAt(0)) + message.substring(1), grammar.name());
        }
    }

    public boolean wantsHelp() {
        return parser.isUsageHelpRequested();
    }

    public String help() {
        return parser.setSeparator(" ")
                .getUsageMessage(CommandLine.Help.Ansi.OFF)
                .stripTrailing();
    }

    /** The parser's own result does not list an option that takes its values itself. */
    public boolean has(String option) {
        Object value = parser.getCommandSpec().findOption(option).getValue();
        return value != null && !value.equals(false);
    }

    /** The last value that is given, if any is. */
    public @Nullable String text(String option) {
        return parser.getCommandSpec().findOption(option).getValue();
    }

    public String text(String option, String otherwise) {
        return Objects.requireNonNullElse(text(option), otherwise);
    }

    /** Those of an option that takes several. */
    List<String> texts(String option) {
        String[] texts = parser.getCommandSpec().findOption(option).getValue();
        return texts == null ? List.of() : List.of(texts);
    }

    public long whole(String option, long otherwise, long least, long most) {
        String text = text(option);
        if (text == null) {
            return otherwise;
        }
        long value;
        try {
            value = Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw wrong(option, "a whole number", text);
        }
        if (value < least || value > most) {
            throw wrong(option, "a number from " + least + " to " + most, text);
        }
        return value;
    }

    public Path path(String name) {
        return LocalPaths.resolve(workingDirectory, name);
    }

    public List<Path> library() {
        List<Path> places = new ArrayList<>();
        for (String place : texts("--library")) {
            places.add(path(place));
        }
        return places;
    }

    public int threads() {
        return (int) whole("--threads", Runtime.getRuntime().availableProcessors(), 1, MOST_THREADS);
    }

    /** @throws ScriptError if {@code --report} names a file that cannot be written */
    public @Nullable ReportFile report() {
        String name = text("--report");
        return name == null ? null : new ReportFile(name, path(name));
    }

    public UsageError misuse(String problem) {
        return new UsageError(problem, parser.getCommandName());
    }

    UsageError wrong(String option, String expected, String text) {
        return misuse(option + " takes " + expected + ", not '" + text + "'");
    }
}
