package dev.weft.cli.option;

import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The options and their help. Declared by calls, since reading annotations would slow every start. */
public final class Grammar {
    private Grammar() {}

    /** Every value is kept as text, for {@link CommandArguments} to interpret. */
    static CommandSpec weft() {
        CommandSpec spec = named("weft");
        spec.usageMessage()
                .customSynopsis(
                        "weft run SCRIPT [OPTION...]     Run a DML script",
                        "       weft check SCRIPT [OPTION...]   Report on its parfor loops; run nothing",
                        "       weft replay TRACE [OPTION...]   Recompute a result from its lineage",
                        "       weft node [OPTION...]           Serve as a cluster node; has its own --help",
                        "       weft status [OPTION...]         List a cluster's nodes",
                        "       weft simulate [OPTION...]       Compare partitioners; has its own --help",
                        "       weft -f SCRIPT [OPTION...]      The same as run, as SystemDS spells it")
                .optionListHeading("%nOptions, in any order:%n")
                .footer("%nExample:%n  weft run examples/cross-validation.dml -nvargs X=data.csv -stats");
        spec.parser().posixClusteredShortOptionsAllowed(false).unmatchedOptionsAllowedAsOptionParameters(false);
        spec.addPositional(
                PositionalParamSpec.builder().type(String[].class).hidden(true).build());

        spec.addOption(valued("-f", "SCRIPT", "The script's file."));
        spec.addOption(valued("-s", "TEXT", "The script itself, instead of a file."));
        spec.addOption(several("-nvargs", "NAME=VALUE", "Values for $NAME.")
                .parameterConsumer(new Assignments())
                .build());
        spec.addOption(several("-args", "VALUE", "Values for $1, $2 and so on.").build());
        spec.addOption(library());
        spec.addOption(valued("-seed", "N", "Make unseeded rand and sample repeatable."));
        spec.addOption(valued("--threads", "N", "Threads for loops and kernels together. Default: all cores."));
        spec.addOption(valued("--par", "N", "Workers for every outermost parfor."));
        spec.addOption(
                valued("--mode", "MODE", "Where every outermost parfor runs: local, cluster, spark or spark-dp."));
        spec.addOption(valued(
                "--checkpoint", "DIR", "Keep finished parfor work in DIR, and skip what an earlier run kept there."));
        spec.addOption(flag("-lineage", "Leave a trace beside each written file, and answer lineage(X)."));
        spec.addOption(cluster("Nodes for the cluster mode"));
        spec.addOption(credential());
        spec.addOption(valued(
                ModuleOptions.MASTER,
                "URL",
                "Spark's master, or a file like conf/spark.conf. Default: the site's, else embedded."));
        spec.addOption(
                optionallyValued("-stats", "N", "After the run, show timings and the N (10) costliest operations."));
        spec.addOption(optionallyValued(
                "-explain",
                "LEVEL",
                "Show the plan: hops, runtime (the default), recompile_hops or recompile_runtime."));
        spec.addOption(valued("--report", "FILE", "Write a page with timelines, plans, time per line and advice."));
        spec.addOption(quiet());
        spec.addOption(
                valued("-exec", "PLATFORM", "Where the planner may run loops: singlenode, hybrid (default) or spark."));
        spec.addOption(
                valued("--scratch", "DIR", "Where data larger than the heap goes. Default: the temporary folder."));
        spec.addOption(valued("-config", "FILE", "SystemDS's tuning file. It must be XML; its keys have no effect."));
        spec.addOption(helpOption());
        spec.addOption(OptionSpec.builder("--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        return spec;
    }

    public static OptionSpec quiet() {
        return flag("--quiet", "Show no progress line.");
    }

    static OptionSpec flag(String name, String description) {
        return OptionSpec.builder(name).description(description).build();
    }

    private static OptionSpec helpOption() {
        return OptionSpec.builder("--help", "-help", "-h")
                .usageHelp(true)
                .description("Show this help.")
                .build();
    }

    public static OptionSpec library() {
        return repeatable(
                "--library",
                "PATH",
                "A SystemDS jar or folder, or a folder of .dml files, for lm, kmeans and the like. Repeatable. Default: $SYSTEMDS_ROOT.");
    }

    /** A command that has options of its own. */
    public static CommandSpec command(String name, String description, OptionSpec... options) {
        CommandSpec spec = named("weft " + name);
        spec.usageMessage()
                .customSynopsis("weft " + name + " [OPTION...]")
                .description(description)
                .optionListHeading("%nOptions:%n");
        for (OptionSpec option : options) {
            spec.addOption(option);
        }
        return spec.addOption(helpOption());
    }

    private static CommandSpec named(String name) {
        CommandSpec spec = CommandSpec.create().name(name);
        spec.usageMessage().sortOptions(false).longOptionsMaxWidth(26);
        spec.parser().expandAtFiles(false).overwrittenOptionsAllowed(true);
        return spec.interpolateVariables(false);
    }

    public static OptionSpec cluster(String purpose) {
        return valued(
                ModuleOptions.CLUSTER, "NODES", purpose + ", as host:port,... or as a file like conf/cluster.conf.");
    }

    public static OptionSpec credential() {
        return valued(ModuleOptions.CREDENTIAL, "FILE", "The cluster's credential. Default: ~/.weft/cluster.pem.");
    }

    static OptionSpec repeatable(String name, String label, String description) {
        return several(name, label, description).arity("1").build();
    }

    private static OptionSpec.Builder option(String name, String label, String description) {
        return OptionSpec.builder(name).type(String.class).paramLabel(label).description(description);
    }

    public static OptionSpec valued(String name, String label, String description) {
        return option(name, label, description).build();
    }

    private static OptionSpec.Builder several(String name, String label, String description) {
        return option(name, label, description).type(String[].class).arity("0..*");
    }

    private static OptionSpec optionallyValued(String name, String label, String description) {
        return option(name, label, description)
                .arity("0..1")
                .parameterConsumer(new Setting())
                .build();
    }

    /** Leaves a command or a script that follows, as in {@code -stats run x.dml}. No value is the empty text. */
    private static final class Setting implements CommandLine.IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec unused) {
            boolean given = !rest.isEmpty() && !rest.peek().startsWith("-") && !isCommandOrScript(rest.peek());
            option.setValue(given ? rest.pop() : "");
        }
    }

    private static final class Assignments implements CommandLine.IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec unused) {
            String[] earlier = option.getValue();
            List<String> taken = new ArrayList<>(earlier == null ? List.of() : List.of(earlier));
            while (!rest.isEmpty()
                    && !rest.peek().startsWith("-")
                    && (rest.peek().contains("=") || !isCommandOrScript(rest.peek()))) {
                taken.add(rest.pop());
            }
            option.setValue(taken.toArray(new String[0]));
        }
    }

    private static boolean isCommandOrScript(String word) {
        return word.equals("run") || word.equals("check") || word.endsWith(".dml");
    }
}
