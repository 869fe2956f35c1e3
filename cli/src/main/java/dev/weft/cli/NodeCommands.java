package dev.weft.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.weft.actors.remote.BackendModule;
import dev.weft.actors.remote.ClusterCommands;
import dev.weft.cli.module.Modules;
import dev.weft.cli.option.CommandArguments;
import dev.weft.cli.option.Grammar;
import dev.weft.cli.option.ModuleOptions;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Services;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** {@code weft node} and {@code weft status}. */
final class NodeCommands {
    private NodeCommands() {}

    static CommandSpec statusGrammar() {
        return Grammar.command(
                "status",
                "Lists the nodes of a cluster.",
                Grammar.cluster("Nodes to ask; by default the one on this machine"),
                Grammar.credential());
    }

    static CommandSpec nodeGrammar() {
        return Grammar.command(
                "node",
                "Runs loops for others until it gets SIGTERM or Ctrl-C.",
                Grammar.valued(
                        "--host",
                        "ADDRESS",
                        "This machine's address. Default: 127.0.0.1, which no other machine reaches."),
                Grammar.valued("--port", "N", "Default: 7337. With 0, any free one."),
                Grammar.cluster("Nodes to join"),
                Grammar.credential(),
                Grammar.valued("--threads", "N", "Default: all cores."),
                Grammar.valued("--cache", "SIZE", "For inputs kept between loops, as in 4g. Default: 40% of the heap."),
                Grammar.valued(
                        "--jars", "PATHS", "The application's jars or folders, as a class path, for Java loops."));
    }

    static String status(CommandArguments arguments, Consumer<String> log) {
        return module(log).status(ModuleOptions.cluster(arguments), log);
    }

    /** Returns only if the node fails. */
    static void node(CommandArguments arguments, Consumer<String> log) {
        Config settings = nodeSettings(arguments).withFallback(ModuleOptions.cluster(arguments));
        serve(module(log).startNode(settings, log));
    }

    private static Config nodeSettings(CommandArguments arguments) {
        Map<String, Object> given = new HashMap<>();
        for (String name : List.of("host", "port", "threads", "cache")) {
            if (arguments.has("--" + name)) {
                given.put(name, arguments.text("--" + name, ""));
            }
        }
        String jars = arguments.text("--jars");
        if (jars != null) {
            Stream<Path> paths = Stream.of(jars.split(File.pathSeparator)).map(arguments::path);
            given.put("jars", paths.map(Path::toString).toList());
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

    private static ClusterCommands module(Consumer<String> log) {
        return Services.load(ClusterCommands.class, Modules.loaderOf(BackendModule.CLUSTER.name(), log)).stream()
                .findFirst()
                .orElseThrow(() -> new ScriptError("Weft's cluster module is not installed", "install Weft again"));
    }
}
