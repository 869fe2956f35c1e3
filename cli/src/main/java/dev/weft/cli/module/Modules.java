package dev.weft.cli.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.actors.remote.BackendModule;
import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Loads an optional module from the folder of its name beside Weft's jar. On the class path, its jars and its defaults
 * would slow every start.
 */
public final class Modules {
    private Modules() {}

    /** Without such a folder, it is the class path that has the module or not. */
    public static ClassLoader loaderOf(String module, Consumer<String> log) {
        ClassLoader own = Modules.class.getClassLoader();
        boolean isSpark = module.equals(BackendModule.SPARK.name());
        if (isSpark && own.getResource("dev/weft/spark/driver/SparkProvider.class") != null) {
            // As under spark-submit, which has chosen the libraries and read the site's settings.
            return own;
        }
        Path folder = ownJar().resolveSibling(module);
        Path launcher = ModuleSettings.inHome("weft");
        if (!Files.isDirectory(folder) && launcher != null && Files.isExecutable(launcher)) {
            build(launcher, module, log);
        }
        if (!Files.isDirectory(folder)) {
            return own;
        }
        if (!isSpark) {
            return new URLClassLoader(module, urls(jarsIn(folder)), own);
        }
        SparkSite site = new SparkSite(System.getenv());
        URL[] classPath = urls(site.classPath(jarsIn(folder)));
        // This is how spark-submit hands them to a driver.
        site.properties().forEach(System.getProperties()::putIfAbsent);
        openToSpark();
        return new SparkLoader(classPath, own);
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

    static List<Path> jarsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new ScriptError(
                    "cannot read the folder " + folder + ": " + Reasons.of(e),
                    "check its permissions, or install it again");
        }
    }

    private static URL[] urls(List<Path> classPath) {
        URL[] urls = new URL[classPath.size()];
        try {
            for (int i = 0; i < urls.length; i++) {
                urls[i] = classPath.get(i).toUri().toURL();
            }
        } catch (MalformedURLException e) {
            throw new IllegalStateException("the JVM gives a file an invalid address", e);
        }
        return urls;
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
