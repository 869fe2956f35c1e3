package dev.weft.io.option;

import dev.weft.io.text.Place;
import dev.weft.runtime.ScriptError;
import java.util.Locale;

/** How a file stores cells. */
public enum Format {
    TEXT,
    CSV,
    MM,
    LIBSVM,
    BINARY;

    static Format named(String name) {
        for (Format format : values()) {
            if (format.name().equalsIgnoreCase(name.strip())) {
                return format;
            }
        }
        throw unsupported(name);
    }

    public static ScriptError unsupported(String name) {
        return new ScriptError(
                "the format " + Place.quote(name) + " is not supported", "use text, csv, mm, libsvm or binary");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
