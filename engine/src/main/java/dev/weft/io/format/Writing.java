package dev.weft.io.format;

import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.Place;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import java.io.OutputStream;
import java.util.Map;

/**
 * A new file, for a format to write.
 *
 * @param sidecar has the type, the sizes and a matrix's non-zeros already; a format adds what its reader needs
 */
public record Writing(OutputStream out, FileOptions options, Map<Option, Object> sidecar, Workspace workspace) {
    public TextWriters text() {
        return new TextWriters(out, workspace);
    }

    long nonZeros() {
        return (Long) sidecar.getOrDefault(Option.NNZ, 0L);
    }

    /** Checks it, and notes it in the sidecar. */
    String separator(Option option, String absent) {
        String separator = options.text(option, absent);
        for (int i = 0; i < separator.length(); i++) {
            char c = separator.charAt(i);
            if (Character.isLetterOrDigit(c) || c == '.' || c == '-') {
                throw new ScriptError(
                        "`" + option.key() + "` cannot be " + Place.quote(separator)
                                + ", which could be part of a number",
                        "use a separator without letters, digits, points and minus signs");
            }
        }
        sidecar.put(option, separator);
        return separator;
    }
}
