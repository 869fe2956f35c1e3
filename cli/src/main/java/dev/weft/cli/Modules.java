package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * Loads an optional module from the folder of its name beside Weft's jar. On the class path, its jars and its defaults
 * would slow every start.
 */
final class Modules {
    private static final String SPARK_JAR = "spark-core_2.13-4.";

    private Modules() {}

    /** Without such a folder, it is the class path that has the module or not. */
    static ClassLoader loaderOf(String module, Consumer<String> log) {
        ClassLoader own = Modules.class.getClassLoader();
        Path folder = ownJar().resolveSibling(module);
        Path launcher = ModuleSettings.inHome("weft");
        if (!Files.isDirectory(folder) && launcher != null && Files.isExecutable(launcher)) {
            build(launcher, module, log);
        }
        if (!Files.isDirectory(folder)) {
            return own;
        }
        List<URL> jars = jarsIn(folder);
        if (module.equals("spark")) {
            jars.addAll(hasSpark(jars) ? List.of() : installedSpark());
            openToSpark();
        }
        return new URLClassLoader(module, jars.toArray(new URL[0]), own);
    }

    /** Only a checkout has its launcher at the top, and builds a module when it is first needed. */
    private static void build(Path launcher, String module, Consumer<String> log) {
        try {
            Process build = new ProcessBuilder(launcher.toString(), "--build", module)
                    .redirectErrorStream(true)
                    .start();
            try (BufferedReader messages = build.inputReader(UTF_8)) {
                messages.lines().forEach(log);
            }
            if (build.onExit().join().exitValue() != 0) {
                throw new ScriptError(
                        "this run needs Weft's " + module + " module, which could not be built",
                        "see the messages above");
            }
        } catch (IOException e) {
            throw new ScriptError("cannot start " + launcher + ": " + e.getMessage(), "run it with --build " + module);
        }
    }

    /** A release has no Spark: that is many times its size, and has to be the version that the user's cluster runs. */
    private static List<URL> installedSpark() {
        String home = System.getenv("SPARK_HOME");
        boolean isSet = home != null && !home.isEmpty();
        List<URL> jars = isSet && Files.isDirectory(Path.of(home, "jars")) ? jarsIn(Path.of(home, "jars")) : List.of();
        if (!hasSpark(jars)) {
            throw new ScriptError(
                    "this mode needs Spark, but SPARK_HOME "
                            + (isSet ? "has no jars/" + SPARK_JAR + "*" : "is not set"),
                    "set SPARK_HOME to an installation of Spark 4, or use --mode local");
        }
        return jars;
    }

    private static boolean hasSpark(List<URL> jars) {
        return jars.stream().anyMatch(jar -> jar.getPath().contains("/" + SPARK_JAR));
    }

    private static List<URL> jarsIn(Path folder) {
        List<URL> jars = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
            for (Path jar : files) {
                jars.add(jar.toUri().toURL());
            }
        } catch (IOException e) {
            throw new ScriptError("cannot read the folder " + folder + ": " + Reasons.of(e), "install Weft again");
        }
        jars.sort(Comparator.comparing(URL::toString));
        return jars;
    }

    /** Spark's own launcher passes these as options. Without them it fails once it has to move cached data to disk. */
    private static void openToSpark() {
        for (String name : List.of(
                "java.io",
                "java.lang",
                "java.lang.invoke",
                "java.nio",
                "java.util",
                "java.util.concurrent",
                "sun.nio.ch")) {
            jdk.internal.module.Modules.addOpensToAllUnnamed(Object.class.getModule(), name);
        }
    }

    private static Path ownJar() {
        try {
            return Path.of(Modules.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException("the JVM gives Weft's jar an invalid address", e);
        }
    }
}
