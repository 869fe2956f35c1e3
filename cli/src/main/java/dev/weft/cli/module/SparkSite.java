package dev.weft.cli.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Spark that is installed on this machine and its site's settings, found as {@code spark-submit} finds them. */
final class SparkSite {
    private static final String SPARK_JAR = "spark-core_2.13-4.";

    /** Spark reads these variables from its environment, which a running JVM cannot change. */
    private static final Map<String, String> PROPERTY_OF_VARIABLE = Map.of(
            "MASTER", "spark.master",
            "SPARK_LOCAL_IP", "spark.driver.host",
            "SPARK_LOCAL_DIRS", "spark.local.dir",
            "SPARK_EXECUTOR_MEMORY", "spark.executor.memory",
            "SPARK_EXECUTOR_CORES", "spark.executor.cores",
            "_SPARK_AUTH_SECRET", "spark.authenticate.secret");

    private static final List<String> CLASS_PATH_VARIABLES =
            List.of("SPARK_CONF_DIR", "HADOOP_CONF_DIR", "YARN_CONF_DIR", "SPARK_DIST_CLASSPATH");

    /** The command is always the driver, and the Scala in its jar must not hide the executors'. */
    private static final Set<String> NOT_FOR_THE_COMMAND =
            Set.of("spark.submit.deployMode", "spark.executor.userClassPathFirst");

    private final Map<String, String> variables;
    private final Map<String, String> properties = new HashMap<>();

    SparkSite(Map<String, String> environment) {
        variables = new HashMap<>(environment);
        variables.values().removeIf(String::isEmpty);
        Path home = path("SPARK_HOME");
        if (home != null) {
            variables.putIfAbsent("SPARK_CONF_DIR", home.resolve("conf").toString());
        }
        Path script = confFile("spark-env.sh");
        if (script != null) {
            source(script);
        }
        Path defaults = confFile("spark-defaults.conf");
        if (defaults != null) {
            read(defaults);
        }
    }

    /** Spark's properties, as the site has set them. */
    Map<String, String> properties() {
        return Map.copyOf(properties);
    }

    /**
     * A driver has to run its cluster's version, so the installed Spark comes before the one that a checkout has fetched.
     *
     * @param module the jars of Weft's module, among which a release has none of Spark's
     */
    List<Path> classPath(List<Path> module) {
        Path home = path("SPARK_HOME");
        List<Path> installed = home == null ? List.of() : entries(home.resolve("jars") + File.separator + "*");
        if (!hasSpark(installed) && !hasSpark(module)) {
            throw new ScriptError(
                    "this mode needs Spark, but SPARK_HOME "
                            + (home == null ? "is not set" : "has no jars/" + SPARK_JAR + "*"),
                    "set SPARK_HOME to an installation of Spark 4, or use --mode local");
        }
        List<Path> classPath =
                new ArrayList<>(module.stream().filter(SparkSite::isWefts).toList());
        classPath.addAll(entries(properties.getOrDefault("spark.driver.extraClassPath", "")));
        classPath.addAll(
                hasSpark(installed)
                        ? installed
                        : module.stream().filter(jar -> !isWefts(jar)).toList());
        CLASS_PATH_VARIABLES.forEach(name -> classPath.addAll(entries(variables.getOrDefault(name, ""))));
        return classPath;
    }

    private static boolean isWefts(Path jar) {
        return jar.getFileName().toString().startsWith("weft-");
    }

    private static boolean hasSpark(List<Path> jars) {
        return jars.stream().anyMatch(jar -> jar.getFileName().toString().startsWith(SPARK_JAR));
    }

    /** Those of a class path as {@code java} reads it. */
    private static List<Path> entries(String classPath) {
        List<Path> entries = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            if (entry.endsWith("*")) {
                Path folder = Path.of(entry.substring(0, entry.length() - 1));
                entries.addAll(Files.isDirectory(folder) ? Modules.jarsIn(folder) : List.of());
            } else if (!entry.isEmpty()) {
                entries.add(Path.of(entry));
            }
        }
        return entries;
    }

    private @Nullable Path path(String variable) {
        String value = variables.get(variable);
        return value == null ? null : Path.of(value);
    }

    /** Null only if there is none. One that this user cannot reach may hold the site's security settings. */
    private @Nullable Path confFile(String name) {
        Path folder = path("SPARK_CONF_DIR");
        return folder == null || Files.notExists(folder.resolve(name)) ? null : folder.resolve(name);
    }

    /** Runs the script as Spark does, and takes over the variables that it sets. They come back through a pipe. */
    private void source(Path script) {
        List<String> names = Stream.concat(PROPERTY_OF_VARIABLE.keySet().stream(), CLASS_PATH_VARIABLES.stream())
                .toList();
        String print = names.stream()
                .map(name -> "\"${" + name + "-}\"")
                .collect(Collectors.joining(" ", "printf '%s\\0' ", ""));
        ProcessBuilder bash = new ProcessBuilder(
                        "bash",
                        "-c",
                        "[ -r \"$0\" ] || exit; set -a; . \"$0\" >&2 </dev/null; " + print,
                        script.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        bash.environment().clear();
        bash.environment().putAll(variables);
        String[] values;
        try (InputStream printed = bash.start().getInputStream()) {
            values = new String(printed.readAllBytes(), UTF_8).split("\0", -1);
        } catch (IOException e) {
            throw unusable(script, Reasons.of(e));
        }
        if (values.length <= names.size()) {
            throw unusable(script, Files.isReadable(script) ? "it exits before its end" : "permission denied");
        }
        for (int i = 0; i < names.size(); i++) {
            boolean changed = !values[i].isEmpty() && !values[i].equals(variables.put(names.get(i), values[i]));
            String property = PROPERTY_OF_VARIABLE.get(names.get(i));
            if (changed && property != null) {
                properties.put(property, values[i]);
            }
        }
    }

    private void read(Path defaults) {
        Properties file = new Properties();
        try (Reader text = new InputStreamReader(Files.newInputStream(defaults), UTF_8)) {
            file.load(text);
        } catch (IOException | IllegalArgumentException e) {
            throw unusable(defaults, Reasons.of(e));
        }
        for (String name : file.stringPropertyNames()) {
            if (name.startsWith("spark.") && !NOT_FOR_THE_COMMAND.contains(name)) {
                properties.put(name, file.getProperty(name).strip());
            }
        }
    }

    private static ScriptError unusable(Path file, String reason) {
        return new ScriptError(
                "cannot read Spark's settings in " + file + ": " + reason,
                "correct the file, or name another folder in SPARK_CONF_DIR");
    }
}
