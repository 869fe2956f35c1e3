package dev.weft.cli.option;

import com.typesafe.config.Config;
import dev.weft.exec.run.RunSettings;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.LocalPaths;
import dev.weft.runtime.Source;
import dev.weft.syntax.loading.ProgramLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** What a command line asks for. A method throws {@link UsageError} if the part that it reads is wrong. */
public final class Options {
    public enum Command {
        RUN,
        CHECK,
        HELP,
        VERSION
    }

    private static final int DEFAULT_STATS_LINES = 10;
    private static final int MOST_THREADS = 4096;
    private static final Set<String> PLATFORMS = Set.of("singlenode", "hybrid", "spark");

    private final CommandLine parser = Grammar.parser();
    private final List<String> words;

    public Options(String... args) {
        try {
            words = List.of(parser.parseArgs(args).matchedPositionalValue(0, new String[0]));
        } catch (CommandLine.ParameterException e) {
            throw new UsageError(UsageError.problemOf(e));
        }
    }

    public Command command() {
        if (parser.isUsageHelpRequested()) {
            return Command.HELP;
        }
        if (parser.isVersionHelpRequested()) {
            return Command.VERSION;
        }
        return switch (words.isEmpty() ? "run" : words.get(0)) {
            case "run" -> Command.RUN;
            case "check" -> Command.CHECK;
            case "help" -> Command.HELP;
            case "replay", "simulate", "node", "status" ->
                throw new UsageError(words.get(0) + " must be the first word", "weft " + words.get(0));
            default ->
                throw new UsageError("unknown command '" + words.get(0)
                        + (words.get(0).endsWith(".dml")
                                ? "': to run that script, write 'weft run " + words.get(0) + "'"
                                : "': the commands are run, check, replay, node, status and simulate"));
        };
    }

    public String help() {
        return Grammar.help(parser);
    }

    /** @throws ScriptError if the script's file cannot be read */
    public Source script(Path workingDirectory) {
        String text = (String) value("-s");
        String named = (String) value("-f");
        List<String> files = new ArrayList<>(words.isEmpty() ? words : words.subList(1, words.size()));
        if (named != null) {
            files.add(0, named);
        }
        if (files.isEmpty() && text == null) {
            throw new UsageError("no script is given: name one, as in 'weft run script.dml'");
        }
        if (files.size() > (text == null ? 1 : 0)) {
            throw new UsageError("'" + files.get(files.size() - 1)
                    + "' would be a second script: values for a script follow -args or -nvargs");
        }
        return text != null
                ? new Source("<script>", text)
                : ProgramLoader.readSource(LocalPaths.resolve(workingDirectory, files.get(0)), files.get(0));
    }

    /** @throws ScriptError if {@code -config} names no configuration file */
    public void checkConfig(Path workingDirectory) {
        if (value("-config") instanceof String name) {
            ConfigFile.check(LocalPaths.resolve(workingDirectory, name), name);
        }
    }

    /** The text of each {@code $} argument, by number or name. */
    public Map<String, String> scriptArguments() {
        String[] positional = (String[]) value("-args");
        String[] named = (String[]) value("-nvargs");
        if (positional != null && named != null) {
            throw new UsageError("-args and -nvargs cannot be given together");
        }
        Map<String, String> arguments = new HashMap<>();
        for (int i = 0; positional != null && i < positional.length; i++) {
            arguments.put(Integer.toString(i + 1), positional[i]);
        }
        for (String assignment : named == null ? new String[0] : named) {
            int equals = assignment.indexOf('=');
            if (equals < 1) {
                throw new UsageError("-nvargs takes NAME=VALUE, not '" + assignment + "'");
            }
            arguments.put(assignment.substring(0, equals), assignment.substring(equals + 1));
        }
        return arguments;
    }

    public boolean tracesLineage() {
        return parser.getParseResult().hasMatchedOption("-lineage");
    }

    public List<Path> library(Path workingDirectory) {
        return library(parser.getCommandSpec(), workingDirectory);
    }

    public static List<Path> library(CommandSpec parsed, Path workingDirectory) {
        List<Path> places = new ArrayList<>();
        for (String place :
                parsed.findOption("--library").getValue() instanceof String[] named ? named : new String[0]) {
            places.add(LocalPaths.resolve(workingDirectory, place));
        }
        return places;
    }

    /** The folder that {@code --checkpoint} names, or null. */
    public @Nullable Path checkpoint(Path workingDirectory) {
        return folder("--checkpoint", workingDirectory);
    }

    /** The folder that {@code --scratch} names, or null. */
    public @Nullable Path scratch(Path workingDirectory) {
        return folder("--scratch", workingDirectory);
    }

    /** The modules whose backends the planner may choose. */
    public Set<String> candidates(Path workingDirectory) {
        return Candidates.of(parser.getCommandSpec(), () -> remoteSettings(workingDirectory));
    }

    private @Nullable Path folder(String option, Path workingDirectory) {
        String name = (String) value(option);
        if (name != null && name.isBlank()) {
            throw wrongValue(option, "a folder", name);
        }
        return name == null ? null : LocalPaths.resolve(workingDirectory, name);
    }

    /** @throws ScriptError if {@code --report} names a file that cannot be written */
    public @Nullable ReportFile report(Path workingDirectory) {
        return value("--report") instanceof String name ? new ReportFile(workingDirectory, name) : null;
    }

    public boolean isQuiet() {
        return isQuiet(parser.getCommandSpec());
    }

    public static boolean isQuiet(CommandSpec parsed) {
        return Boolean.TRUE.equals(parsed.findOption("--quiet").getValue());
    }

    public int threads() {
        return threads(parser.getCommandSpec());
    }

    public static int threads(CommandSpec parsed) {
        String text = parsed.findOption("--threads").getValue();
        return text == null ? Runtime.getRuntime().availableProcessors() : count("--threads", text, MOST_THREADS);
    }

    /** The settings that options decide. The threads and the streams are the caller's to add. */
    public RunSettings.Builder settings() {
        RunSettings.Builder settings = RunSettings.builder();
        if (value("-seed") instanceof String text) {
            settings.seed(wholeNumber("-seed", text));
        }
        if (value("--par") instanceof String text) {
            settings.par(count("--par", text, Integer.MAX_VALUE));
        }
        if (value("--mode") instanceof String text) {
            settings.mode(
                    switch (text.toLowerCase(Locale.ROOT)) {
                        case "local" -> ParforOptions.Mode.LOCAL;
                        case "cluster" -> ParforOptions.Mode.CLUSTER;
                        case "spark" -> ParforOptions.Mode.REMOTE_SPARK;
                        case "spark-dp" -> ParforOptions.Mode.REMOTE_SPARK_DP;
                        default -> throw wrongValue("--mode", "local, cluster, spark or spark-dp", text);
                    });
        }
        if (value("-stats") instanceof String text) {
            settings.stats(text.isEmpty() ? DEFAULT_STATS_LINES : count("-stats", text, Integer.MAX_VALUE));
        }
        if (value("-explain") instanceof String text) {
            settings.explain(
                    switch (text.toLowerCase(Locale.ROOT)) {
                        case "hops" -> RunSettings.Explain.HOPS;
                        case "runtime", "" -> RunSettings.Explain.RUNTIME;
                        case "recompile_hops" -> RunSettings.Explain.RECOMPILE_HOPS;
                        case "recompile_runtime" -> RunSettings.Explain.RECOMPILE_RUNTIME;
                        default ->
                            throw wrongValue("-explain", "hops, runtime, recompile_hops or recompile_runtime", text);
                    });
        }
        if (value("-exec") instanceof String text && !PLATFORMS.contains(text.toLowerCase(Locale.ROOT))) {
            throw wrongValue("-exec", "singlenode, hybrid or spark", text);
        }
        return settings;
    }

    /** The settings under {@code weft} that the optional modules read. */
    public Config remoteSettings(Path workingDirectory) {
        return SparkOptions.settings(parser.getCommandSpec(), workingDirectory)
                .withOnlyPath("spark")
                .withFallback(ClusterOptions.settings(parser.getCommandSpec(), workingDirectory));
    }

    /** A text, several, or null if the option is not given. */
    private @Nullable Object value(String option) {
        return parser.getCommandSpec().findOption(option).getValue();
    }

    private static int count(String option, String text, int most) {
        long count = wholeNumber(option, text);
        if (count < 1 || count > most) {
            throw wrongValue(option, "a number from 1 to " + most, text);
        }
        return (int) count;
    }

    private static long wholeNumber(String option, String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw wrongValue(option, "a whole number", text);
        }
    }

    private static UsageError wrongValue(String option, String expected, String text) {
        return new UsageError(option + " takes " + expected + ", not '" + text + "'");
    }
}
