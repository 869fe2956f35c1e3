package dev.weft.io.format;

import dev.weft.io.file.DataPath;
import dev.weft.io.option.Option;
import dev.weft.io.text.Place;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Services;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The registry of file formats: Weft's own, and then those of the modules on the class path. */
public final class Formats {
    /** Of a file whose format nothing tells. */
    public static final FileFormat DEFAULT = new TextFormat();

    private static final FileFormat MATRIX_MARKET = new MatrixMarketFormat();
    private static final FileFormat BINARY = new BinaryFormat();
    private static final List<FileFormat> OWN =
            List.of(DEFAULT, new CsvFormat(), MATRIX_MARKET, new LibsvmFormat(), BINARY);

    private Formats() {}

    public static List<FileFormat> all() {
        List<FileFormat> all = new ArrayList<>(OWN);
        all.addAll(Services.of(FileFormat.class));
        return all;
    }

    /** @throws ScriptError if there is none */
    public static FileFormat named(String name) {
        FileFormat found = among(OWN, name);
        found = found != null ? found : among(Services.of(FileFormat.class), name);
        if (found == null) {
            List<String> known = new ArrayList<>();
            all().forEach(format -> known.add(format.name()));
            String last = known.remove(known.size() - 1);
            throw new ScriptError(
                    "the format " + Place.quote(name) + " is not supported",
                    "use " + String.join(", ", known) + " or " + last);
        }
        return found;
    }

    private static @Nullable FileFormat among(List<FileFormat> formats, String name) {
        FileFormat found = null;
        for (FileFormat format : formats) {
            if (format.name().equalsIgnoreCase(name.strip())) {
                if (found != null) {
                    throw Services.clash("the format " + format.name(), found, format);
                }
                found = format;
            }
        }
        return found;
    }

    /** The one that the options name, else the one that the file's first bytes or its name show. */
    public static FileFormat of(Reading file) throws IOException {
        FileFormat format;
        if (file.options().has(Option.FORMAT)) {
            format = named(file.options().text(Option.FORMAT, ""));
            if (format != DEFAULT) {
                return format;
            }
        } else if (BINARY.recognises(file)) {
            return BINARY;
        } else {
            format = byExtension(OWN, file);
            FileFormat added = format == null ? ofModules(file) : null;
            if (added != null) {
                return added;
            }
        }
        // The banner comes last, as looking for it decodes the file. It counts even if the format is given as text,
        // since the line of sizes would pass for a cell.
        return MATRIX_MARKET.recognises(file) ? MATRIX_MARKET : format != null ? format : DEFAULT;
    }

    private static @Nullable FileFormat ofModules(Reading file) throws IOException {
        List<FileFormat> formats = Services.of(FileFormat.class);
        for (FileFormat format : formats) {
            if (format.recognises(file)) {
                return format;
            }
        }
        return byExtension(formats, file);
    }

    private static @Nullable FileFormat byExtension(List<FileFormat> formats, Reading file) {
        for (FileFormat format : formats) {
            for (String extension : format.extensions()) {
                if (hasExtension(file.source(), extension)
                        || hasExtension(file.parts().first().location(), extension)) {
                    return format;
                }
            }
        }
        return null;
    }

    private static boolean hasExtension(DataPath file, String extension) {
        return file.name().toLowerCase(Locale.ROOT).endsWith(extension + (file.isNamedGzip() ? DataPath.GZIP : ""));
    }
}
