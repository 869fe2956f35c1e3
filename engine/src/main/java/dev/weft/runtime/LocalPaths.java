package dev.weft.runtime;

import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;

/** Refuses the names that mean a place elsewhere, but that this system would take for a file in the working directory. */
public final class LocalPaths {
    /** These count even if no slash follows the colon, which otherwise may be part of a name such as run:1.csv. */
    private static final Set<String> COMMON_SCHEMES = Set.of(
            "file", "hdfs", "s3", "s3a", "s3n", "gs", "abfs", "abfss", "wasb", "wasbs", "dbfs", "http", "https", "jar");

    private LocalPaths() {}

    public static Path resolve(Path workingDirectory, String name) {
        require(name);
        return workingDirectory.resolve(name);
    }

    /** @throws ScriptError if the name has a scheme, a drive that this system lacks, or a shell's {@code ~} */
    public static void require(String name) {
        if (name.startsWith("~/")) {
            throw new ScriptError(
                    "the path " + name + " starts with ~, which only a shell expands",
                    "spell out the home folder, or write ./" + name + " for a folder named ~");
        }
        String scheme = scheme(name.strip());
        if (scheme.length() == 1 && !new File(name).isAbsolute()) {
            throw new ScriptError(
                    "the path " + name + " names a drive, which this system does not have",
                    "give the path that the file has here");
        }
        if (scheme.length() > 1 || (scheme.isEmpty() && name.contains("://"))) {
            throw new ScriptError(
                    "URLs such as " + name + " are not supported",
                    scheme.equals("file")
                            ? "give the path without the scheme file:"
                            : "give a path on this machine, and copy or mount the files there; "
                                    + "put ./ before a local name with a colon");
        }
    }

    /** In lower case, or empty if there is none. */
    private static String scheme(String name) {
        int colon = name.indexOf(':');
        if (colon < 0) {
            return "";
        }
        String scheme = name.substring(0, colon).toLowerCase(Locale.ROOT);
        boolean beforeSlash = name.startsWith("/", colon + 1) || name.startsWith("\\", colon + 1);
        return COMMON_SCHEMES.contains(scheme) || (beforeSlash && scheme.matches("[a-z][a-z0-9+.-]*")) ? scheme : "";
    }
}
