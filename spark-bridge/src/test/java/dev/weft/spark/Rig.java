package dev.weft.spark;

import com.typesafe.config.ConfigFactory;
import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.actors.Merger;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.actors.remote.Remotes;
import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Wire;
import dev.weft.spark.context.OwnContext;
import dev.weft.spark.context.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One Spark context for all tests, since a start takes seconds, and a way to run scripts on it. */
public final class Rig implements AutoCloseable {
    /** Gives tests the rig as a parameter. */
    public static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Rig.class;
        }

        @Override
        public Rig resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(Rig.class, unused -> new Rig(), Rig.class);
        }
    }

    /** @param log has the statistics */
    record Ran(List<String> lines, String error, String log) {
        /** The sum of a counter over all loops. */
        long counter(String name) {
            return java.util.regex.Pattern.compile(java.util.regex.Pattern.quote(name) + ": (\\d+)")
                    .matcher(log)
                    .results()
                    .mapToLong(found -> Long.parseLong(found.group(1)))
                    .sum();
        }

        /** What is the same in every mode. */
        List<Object> transcript() {
            return List.of(lines, error);
        }
    }

    public static final Path PROJECT = Path.of("").toAbsolutePath().getParent();

    /** Set up as Weft would, but with retries, and with a limit on results that most tests exceed. */
    public final JavaSparkContext spark =
            new JavaSparkContext(OwnContext.configure(Settings.of(ConfigFactory.parseString("""
            spark.master = "local[2,3]"
            spark.conf."spark.driver.maxResultSize" = 1m
            """))));

    private final ThreadBudget budget = new ThreadBudget(2);
    private final ActorHome actors = new ActorHome();
    private final Remotes remotes = connect("");

    Remotes connect(String settings) {
        return new Remotes(
                module -> Rig.class.getClassLoader(),
                () -> new RemoteProvider.Driver(
                        ConfigFactory.parseString(settings),
                        budget,
                        actors,
                        Merger.Placement::plain,
                        new Wire(),
                        List.of(SparkHost.of(spark)),
                        line -> {}));
    }

    Ran run(String text) {
        return run(text, settings -> settings);
    }

    Ran run(String text, ParforOptions.Mode mode) {
        return run(text, settings -> settings.mode(mode));
    }

    Ran run(String text, UnaryOperator<RunSettings.Builder> changes) {
        return run(remotes, text, changes);
    }

    Ran run(Remotes through, String text, UnaryOperator<RunSettings.Builder> changes) {
        return run(through, new Source("test.dml", text), ScriptSetup.of(PROJECT, Map.of()), changes);
    }

    Ran run(Source source, ScriptSetup setup, ParforOptions.Mode mode) {
        return run(remotes, source, setup, settings -> settings.mode(mode));
    }

    private Ran run(Remotes through, Source source, ScriptSetup setup, UnaryOperator<RunSettings.Builder> changes) {
        List<String> lines = new CopyOnWriteArrayList<>();
        List<String> log = new CopyOnWriteArrayList<>();
        Cancellation cancellation = new Cancellation();
        RunSettings.Builder settings = through.addTo(RunSettings.builder(), Set.of())
                .threadBudget(budget)
                .backend(new ActorBackend(budget, actors))
                .cancellation(cancellation)
                .seed(1)
                .stats(1)
                .output(lines::add)
                .log(log::add);
        Supplier<String> run = () -> {
            try {
                Script.compile(source, setup).run(changes.apply(settings).build());
                return "";
            } catch (ScriptError e) {
                return e.render();
            }
        };
        try {
            String error = CompletableFuture.supplyAsync(
                            run, work -> ThreadBudget.newThread(work).start())
                    .orTimeout(1, TimeUnit.MINUTES)
                    .join();
            return new Ran(List.copyOf(lines), error, String.join("\n", log));
        } finally {
            cancellation.cancel();
            through.rest();
        }
    }

    @Override
    public void close() {
        remotes.close();
        actors.close();
        budget.close();
        spark.stop();
    }
}
