package dev.weft.cli.option;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.weft.testkit.CostProfile;
import dev.weft.testkit.Simulation;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options of {@code weft simulate}. A wrong one is an {@link IllegalArgumentException}, as in a {@link Simulation}. */
public final class SimulateOptions {
    private final CommandSpec parsed = grammar();

    /** Returns whether to go on. */
    public boolean parse(Consumer<String> out, String... args) {
        return Grammar.parse(parsed, out, args);
    }

    private static CommandSpec grammar() {
        CommandSpec spec =
                Grammar.command("simulate", "Compares the partitioners on a loop that runs in virtual time.");
        spec.usageMessage()
                .optionListHeading("%nOptions. A TIME has a unit, as in 50us, 1.5ms, 20s, 3m or 2h:%n")
                .longOptionsMaxWidth(30)
                .footer("%nExample:%n  weft simulate --profile rising --workers 16 --slow 0:4 --kill 3@20s");
        add(spec, "--workers", "N", "Workers at the start, numbered from 0. Default: 8; at most 10000.");
        add(spec, "--iterations", "N", "Default: 100000; at most 10000000.");
        add(spec, "--profile", "NAME", "How costs vary: " + profileNames() + ". Default: random.");
        add(spec, "--mean", "TIME", "The mean cost of an iteration. Default: 10ms.");
        add(spec, "--costs", "FILE", "One cost on each line, instead of the three options above.");
        add(spec, "--unit", "UNIT", "That of the file's costs: ns, us, ms, s, m or h. Default: ms.");
        add(spec, "--task-size", "N", "For the partitioners that have one. Default: a hundredth of a worker's share.");
        spec.addOption(OptionSpec.builder("--sum")
                .description("The loop is a reduction, which has at most 1024 parts.")
                .build());
        add(spec, "--latency", "TIME", "What a message takes, one way. Default: 100us.");
        add(spec, "--jitter", "TIME", "The most that a message takes on top, at random.");
        add(spec, "--loss", "CHANCE", "That a message is lost, from 0 to 0.9.");
        add(spec, "--repeats", "CHANCE", "That a message comes twice, from 0 to 0.9.");
        add(spec, "--slow", "WORKER:FACTOR", "The worker takes so many times as long. Repeatable.");
        add(spec, "--freeze", "WORKER@TIME+TIME", "The worker stops then, for so long. Repeatable.");
        add(spec, "--kill", "WORKER@TIME", "The worker dies. Repeatable.");
        add(spec, "--join", "TIME", "One more worker joins. Repeatable.");
        add(spec, "--detection", "TIME", "The silence after which a worker counts as lost. Default: 5s.");
        add(spec, "--report", "FILE", "Write a page with each partitioner's timeline.");
        spec.addOption(texts("N", "Decides random costs and the network's faults. Default: 0.", "--seed", "-seed"));
        return spec;
    }

    private static void add(CommandSpec spec, String name, String label, String description) {
        spec.addOption(texts(label, description, name));
    }

    private static OptionSpec texts(String label, String description, String... names) {
        return OptionSpec.builder(names)
                .type(String[].class)
                .arity("1")
                .paramLabel(label)
                .description(description)
                .build();
    }

    public boolean has(String option) {
        return parsed.commandLine().getParseResult().hasMatchedOption(option);
    }

    List<String> all(String option) {
        return List.of(parsed.commandLine().getParseResult().matchedOptionValue(option, new String[0]));
    }

    /** The last one that is given. */
    public String text(String option, String otherwise) {
        List<String> all = all(option);
        return all.isEmpty() ? otherwise : all.get(all.size() - 1);
    }

    public CostProfile profile() {
        String text = text("--profile", "random");
        for (CostProfile profile : CostProfile.values()) {
            if (name(profile).equalsIgnoreCase(text.replace('_', '-'))) {
                return profile;
            }
        }
        throw wrong("--profile", "one of " + profileNames(), text);
    }

    public Duration unit() {
        String text = text("--unit", "ms");
        if (!List.of("ns", "us", "ms", "s", "m", "h").contains(text)) {
            throw wrong("--unit", "ns, us, ms, s, m or h", text);
        }
        return time("--unit", "1" + text);
    }

    /** Adds the network and the faults. */
    public void afflict(Simulation simulation) {
        all("--latency").forEach(text -> simulation.latency(time("--latency", text)));
        all("--jitter").forEach(text -> simulation.jitter(time("--jitter", text)));
        all("--detection").forEach(text -> simulation.detection(time("--detection", text)));
        all("--loss").forEach(text -> simulation.messageLoss(number("--loss", text)));
        all("--repeats").forEach(text -> simulation.messageRepeats(number("--repeats", text)));
        all("--join").forEach(text -> simulation.join(time("--join", text)));
        for (String text : all("--slow")) {
            Matcher fault = fault("--slow", ":(.+)", "WORKER:FACTOR, as in 0:4", text);
            simulation.slow(Integer.parseInt(fault.group(1)), number("--slow", fault.group(2)));
        }
        for (String text : all("--freeze")) {
            Matcher fault = fault("--freeze", "@([^+]+)\\+(.+)", "WORKER@TIME+TIME, as in 0@20s+8s", text);
            simulation.freeze(
                    Integer.parseInt(fault.group(1)),
                    time("--freeze", fault.group(2)),
                    time("--freeze", fault.group(3)));
        }
        for (String text : all("--kill")) {
            Matcher fault = fault("--kill", "@(.+)", "WORKER@TIME, as in 0@20s", text);
            simulation.kill(Integer.parseInt(fault.group(1)), time("--kill", fault.group(2)));
        }
    }

    private static Matcher fault(String option, String afterWorker, String form, String text) {
        Matcher matcher = Pattern.compile("(\\d{1,9})" + afterWorker).matcher(text);
        if (!matcher.matches()) {
            throw wrong(option, form, text);
        }
        return matcher;
    }

    public long whole(String option, long otherwise, long least, long most) {
        String text = text(option, Long.toString(otherwise));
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

    public static Duration time(String option, String text) {
        IllegalArgumentException wrong = wrong(option, "a time with its unit, as in 1.5ms or 20s", text);
        // The library would take a bare number for milliseconds.
        if (!text.matches("0|.*[a-z]")) {
            throw wrong;
        }
        try {
            return ConfigFactory.parseMap(Map.of("time", text)).getDuration("time");
        } catch (ConfigException e) {
            throw wrong;
        }
    }

    private static double number(String option, String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException e) {
            throw wrong(option, "a number", text);
        }
    }

    private static String profileNames() {
        return Arrays.stream(CostProfile.values()).map(SimulateOptions::name).collect(Collectors.joining(", "));
    }

    private static String name(CostProfile profile) {
        return profile.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static IllegalArgumentException wrong(String option, String expected, String text) {
        return new IllegalArgumentException(option + " takes " + expected + ", not '" + text + "'");
    }
}
