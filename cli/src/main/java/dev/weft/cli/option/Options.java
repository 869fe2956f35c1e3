package dev.weft.cli.option;

import dev.weft.exec.run.RunSettings;
import dev.weft.program.ParforOptions;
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

/** What a command line asks of {@code weft run} or {@code weft check}. */
public final class Options extends CommandArguments {
    public enum Command {
        RUN,
        CHECK,
        HELP,
        VERSION
    }

    private static final int DEFAULT_STATS_LINES = 10;
    private static final Set<String> PLATFORMS = Set.of("singlenode", "hybrid", "spark");

    public Options(Path workingDirectory, String... args) {
        super(Grammar.weft(), workingDirectory, args);
    }

    public Command command() {
        if (wantsHelp()) {
            return Command.HELP;
        }
        if (parser.isVersionHelpRequested()) {
            return Command.VERSION;
        }
        String word = words.isEmpty() ? "run" : words.get(0);
        return switch (word) {
            case "run" -> Command.RUN;
            case "check" -> Command.CHECK;
            case "help" -> Command.HELP;
            case "replay", "simulate", "node", "status" ->
                throw new UsageError(word + " must be the first word", "weft " + word);
            default ->
                throw misuse("unknown command '" + word
                        + (word.endsWith(".dml")
                                ? "': to run that script, write 'weft run " + word + "'"
                                : "': the commands are run, check, replay, node, status and simulate"));
        };
    }

    /** @throws ScriptError if the script's file cannot be read */
    public Source script() {
        String text = text("-s");
        String named = text("-f");
        List<String> files = new ArrayList<>(words.isEmpty() ? words : words.subList(1, words.size()));
        if (named != null) {
            files.add(0, named);
        }
        if (files.isEmpty() && text == null) {
            throw misuse("no script is given: name one, as in 'weft run script.dml'");
        }
        if (files.size() > (text == null ? 1 : 0)) {
            throw misuse("'" + files.get(files.size() - 1)
                    + "' would be a second script: values for a script follow -args or -nvargs");
        }
        return text != null ? new Source("<script>", text) : ProgramLoader.readSource(path(files.get(0)), files.get(0));
    }

    /** @throws ScriptError if {@code -config} names no configuration file */
    public void checkConfig() {
        String name = text("-config");
        if (name != null) {
            ConfigFile.check(path(name), name);
        }
    }

    /** The text of each {@code $} argument, by number or name. */
    public Map<String, String> scriptArguments() {
        if (has("-args") && has("-nvargs")) {
            throw misuse("-args and -nvargs cannot be given together");
        }
        Map<String, String> arguments = new HashMap<>();
        for (String value : texts("-args")) {
            arguments.put(Integer.toString(arguments.size() + 1), value);
        }
        for (String assignment : texts("-nvargs")) {
            int equals = assignment.indexOf('=');
            if (equals < 1) {
                throw wrong("-nvargs", "NAME=VALUE", assignment);
            }
            arguments.put(assignment.substring(0, equals), assignment.substring(equals + 1));
        }
        return arguments;
    }

    /** The one that an option names, if it is given. */
    public @Nullable Path folder(String option) {
        String name = text(option);
        if (name != null && name.isBlank()) {
            throw wrong(option, "a folder", name);
        }
        return name == null ? null : path(name);
    }

    /** The settings that options decide. The threads and the streams are the caller's to add. */
    public RunSettings.Builder settings() {
        RunSettings.Builder settings = RunSettings.builder();
        if (has("-seed")) {
            settings.seed(whole("-seed", 0, Long.MIN_VALUE, Long.MAX_VALUE));
        }
        if (has("--par")) {
            settings.par(count("--par"));
        }
        String mode = text("--mode");
        if (mode != null) {
            settings.mode(
                    switch (mode.toLowerCase(Locale.ROOT)) {
                        case "local" -> ParforOptions.Mode.LOCAL;
                        case "cluster" -> ParforOptions.Mode.CLUSTER;
                        case "spark" -> ParforOptions.Mode.REMOTE_SPARK;
                        case "spark-dp" -> ParforOptions.Mode.REMOTE_SPARK_DP;
                        default -> throw wrong("--mode", "local, cluster, spark or spark-dp", mode);
                    });
        }
        String lines = text("-stats");
        if (lines != null) {
            settings.stats(lines.isEmpty() ? DEFAULT_STATS_LINES : count("-stats"));
        }
        String level = text("-explain");
        if (level != null) {
            settings.explain(
                    switch (level.toLowerCase(Locale.ROOT)) {
                        case "hops" -> RunSettings.Explain.HOPS;
                        case "runtime", "" -> RunSettings.Explain.RUNTIME;
                        case "recompile_hops" -> RunSettings.Explain.RECOMPILE_HOPS;
                        case "recompile_runtime" -> RunSettings.Explain.RECOMPILE_RUNTIME;
                        default -> throw wrong("-explain", "hops, runtime, recompile_hops or recompile_runtime", level);
                    });
        }
        String platform = text("-exec", "hybrid");
        if (!PLATFORMS.contains(platform.toLowerCase(Locale.ROOT))) {
            throw wrong("-exec", "singlenode, hybrid or spark", platform);
        }
        return settings;
    }

    private int count(String option) {
        return (int) whole(option, 1, 1, Integer.MAX_VALUE);
    }
}
