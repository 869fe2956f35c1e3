package dev.weft.cli.option;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.weft.testkit.CostProfile;
import dev.weft.testkit.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options of {@code weft simulate}. */
public final class SimulateOptions extends CommandArguments {
    public SimulateOptions(Path workingDirectory, String... args) {
        super(grammar(), workingDirectory, args);
    }

    private static CommandSpec grammar() {
        CommandSpec spec = Grammar.command(
                "simulate",
                "Compares the partitioners on a loop that runs in virtual time.",
                Grammar.valued("--workers", "N", "Workers at the start, numbered from 0. Default: 8; at most 10000."),
                Grammar.valued("--iterations", "N", "Default: 100000; at most 10000000."),
                Grammar.valued("--profile", "NAME", "How costs vary: " + profileNames() + ". Default: random."),
                Grammar.valued("--mean", "TIME", "The mean cost of an iteration. Default: 10ms."),
                Grammar.valued("--costs", "FILE", "One cost on each line, instead of the three options above."),
                Grammar.valued("--unit", "UNIT", "That of the file's costs: ns, us, ms, s, m or h. Default: ms."),
                Grammar.valued(
                        "--task-size",
                        "N",
                        "For the partitioners that have one. Default: a hundredth of a worker's share."),
                Grammar.flag("--sum", "The loop is a reduction, which has at most 1024 parts."),
                Grammar.repeatable("--latency", "TIME", "What a message takes, one way. Default: 100us."),
                Grammar.repeatable("--jitter", "TIME", "The most that a message takes on top, at random."),
                Grammar.repeatable("--loss", "CHANCE", "That a message is lost, from 0 to 0.9."),
                Grammar.repeatable("--repeats", "CHANCE", "That a message comes twice, from 0 to 0.9."),
                Grammar.repeatable("--slow", "WORKER:FACTOR", "The worker takes so many times as long. Repeatable."),
                Grammar.repeatable("--freeze", "WORKER@TIME+TIME", "The worker stops then, for so long. Repeatable."),
                Grammar.repeatable("--kill", "WORKER@TIME", "The worker dies. Repeatable."),
                Grammar.repeatable("--join", "TIME", "One more worker joins. Repeatable."),
                Grammar.repeatable(
                        "--detection", "TIME", "The silence after which a worker counts as lost. Default: 5s."),
                Grammar.valued("--report", "FILE", "Write a page with each partitioner's timeline."),
                OptionSpec.builder("--seed", "-seed")
                        .type(String.class)
                        .paramLabel("N")
                        .description("Decides random costs and the network's faults. Default: 0.")
                        .build());
        spec.usageMessage()
                .optionListHeading("%nOptions. A TIME has a unit, as in 50us, 1.5ms, 20s, 3m or 2h:%n")
                .longOptionsMaxWidth(30)
                .footer("%nExample:%n  weft simulate --profile rising --workers 16 --slow 0:4 --kill 3@20s");
        return spec;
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
        texts("--latency").forEach(text -> simulation.latency(time("--latency", text)));
        texts("--jitter").forEach(text -> simulation.jitter(time("--jitter", text)));
        texts("--detection").forEach(text -> simulation.detection(time("--detection", text)));
        texts("--loss").forEach(text -> simulation.messageLoss(number("--loss", text)));
        texts("--repeats").forEach(text -> simulation.messageRepeats(number("--repeats", text)));
        texts("--join").forEach(text -> simulation.join(time("--join", text)));
        for (String text : texts("--slow")) {
            Matcher fault = fault("--slow", ":(.+)", "WORKER:FACTOR, as in 0:4", text);
            simulation.slow(Integer.parseInt(fault.group(1)), number("--slow", fault.group(2)));
        }
        for (String text : texts("--freeze")) {
            Matcher fault = fault("--freeze", "@([^+]+)\\+(.+)", "WORKER@TIME+TIME, as in 0@20s+8s", text);
            simulation.freeze(
                    Integer.parseInt(fault.group(1)),
                    time("--freeze", fault.group(2)),
                    time("--freeze", fault.group(3)));
        }
        for (String text : texts("--kill")) {
            Matcher fault = fault("--kill", "@(.+)", "WORKER@TIME, as in 0@20s", text);
            simulation.kill(Integer.parseInt(fault.group(1)), time("--kill", fault.group(2)));
        }
    }

    private Matcher fault(String option, String afterWorker, String form, String text) {
        Matcher matcher = Pattern.compile("(\\d{1,9})" + afterWorker).matcher(text);
        if (!matcher.matches()) {
            throw wrong(option, form, text);
        }
        return matcher;
    }

    public Duration time(String option, String text) {
        UsageError wrong = wrong(option, "a time with its unit, as in 1.5ms or 20s", text);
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

    private double number(String option, String text) {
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
}
