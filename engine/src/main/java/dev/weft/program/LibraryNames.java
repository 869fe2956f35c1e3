package dev.weft.program;

import dev.weft.data.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The keys of functions that come from the library. A key is the file's path within the library and the function's
 * name, so it is the same whatever else the program has loaded, and no alias can spell it.
 */
public final class LibraryNames {
    /** Holds a file for each function that can be called by its plain name. */
    public static final String FOLDER = "builtin/";

    public static final String EXTENSION = ".dml";

    /** A built-in that no script can spell: the {@link #prefixFor prefix} for its argument. */
    public static final String PREFIX_BUILTIN = "%prefix";

    /** What may stand before a function's name in its file's entry points. */
    public static final List<String> PREFIXES = List.of("m_", "f_", "s_", "");

    private static final String SEPARATOR = EXTENSION + "::";

    private LibraryNames() {}

    public static String fileFor(String function) {
        return FOLDER + function + EXTENSION;
    }

    public static String entryKey(String prefix, String function) {
        return fileFor(function) + "::" + prefix + function;
    }

    public static boolean isKey(String key) {
        return key.contains(SEPARATOR);
    }

    public static String fileOf(String key) {
        return key.substring(0, key.lastIndexOf("::"));
    }

    /** A file's name without its folder and extension. */
    public static String stem(String file) {
        return file.substring(file.lastIndexOf('/') + 1, file.length() - EXTENSION.length());
    }

    /** The prefix of the entry point that takes a first argument of this type. */
    public static String prefixFor(ValueType type) {
        return type == ValueType.MATRIX ? "m_" : type == ValueType.FRAME ? "f_" : "s_";
    }

    /** The entry points of a library function that are among some functions, by prefix. */
    public static Map<String, UserFunction> entries(String function, Map<String, UserFunction> functions) {
        Map<String, UserFunction> entries = new LinkedHashMap<>();
        for (String prefix : PREFIXES) {
            UserFunction entry = functions.get(entryKey(prefix, function));
            // Beside entry points with a prefix, a function without one is a subroutine.
            if (entry != null && (entries.isEmpty() || !prefix.isEmpty())) {
                entries.put(prefix, entry);
            }
        }
        return entries;
    }
}
