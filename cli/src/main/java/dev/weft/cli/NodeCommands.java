package dev.weft.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.weft.actors.remote.BackendModule;
import dev.weft.actors.remote.ClusterCommands;
import dev.weft.cli.module.Modules;
import dev.weft.cli.option.ClusterOptions;
import dev.weft.cli.option.Grammar;
import dev.weft.runtime.LocalPaths;
import dev.weft.runtime.ScriptError;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** {@code weft node} and {@code weft status}. */
final class NodeCommands {
    private final Path workingDirectory;
    private final Consumer<String> out;
    private final Consumer<String> log;

    NodeCommands(Path workingDirectory, Consumer<String> out, Consumer<String> log) {
        this.workingDirectory = workingDirectory;
        this.out = out;
        this.log = log;
    }

    void status(String... args) {
        CommandSpec spec = Grammar.command("status", "Lists the nodes of a cluster.");
        ClusterOptions.addTo(spec, "Nodes to ask; by default the one on this machine");
        if (Grammar.parse(spec, out, args)) {
            out.accept(module().status(ClusterOptions.settings(spec, workingDirectory), log));
        }
    }

    /** Returns only if the node fails. */
    void node(String... args) {
        CommandSpec spec = Grammar.command("node", "Runs loops for others until it gets SIGTERM or Ctrl-C.");
        spec.addOption(Grammar.valued(
                "--host", "ADDRESS", "This machine's address. Default: 127.0.0.1, which no other machine reaches."));
        spec.addOption(Grammar.valued("--port", "N", "Default: 7337. With 0, any free one."));
        ClusterOptions.addTo(spec, "Nodes to join");
        spec.addOption(Grammar.valued("--threads", "N", "Default: all cores."));
        spec.addOption(Grammar.valued(
                "--cache", "SIZE", "For inputs kept between loops, as in 4g. Default: 40% of the heap."));
        spec.addOption(Grammar.valued(
                "--jars", "PATHS", "The application's jars or folders, as a class path, for Java loops."));
        if (Grammar.parse(spec, out, args)) {
            Config settings = nodeSettings(spec).withFallback(ClusterOptions.settings(spec, workingDirectory));
            serve(module().startNode(settings, log));
        }
    }

    private Config nodeSettings(CommandSpec spec) {
        Map<String, Object> given = new HashMap<>();
        for (String name : List.of("host", "port", "threads", "cache")) {
            if (spec.findOption("--" + name).getValue() instanceof String text) {
                given.put(name, text);
            }
        }
        if (spec.findOption("--jars").getValue() instanceof String paths) {
            given.put(
                    "jars",
                    Stream.of(paths.split(File.pathSeparator))
                            .map(path ->
                                    LocalPaths.resolve(workingDirectory, path).toString())
                            .toList());
        }
        return ConfigFactory.parseMap(given, "the command line").atPath("cluster.node");
    }

    private static void serve(ClusterCommands.RunningNode node) {
        AtomicBoolean failed = new AtomicBoolean();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!failed.get()) {
                node.leave();
                // Being asked to stop is how a node ends well.
                Runtime.getRuntime().halt(0);
            }
        }));
        try {
            node.await();
        } catch (RuntimeException | Error e) {
            failed.set(true);
            throw e;
        }
    }

    private ClusterCommands module() {
        return ServiceLoader.load(ClusterCommands.class, Modules.loaderOf(BackendModule.CLUSTER.name(), log))
                .findFirst()
                .orElseThrow(() -> new ScriptError("Weft's cluster module is not installed", "install Weft again"));
    }
}
