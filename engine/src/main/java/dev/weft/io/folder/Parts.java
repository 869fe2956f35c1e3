package dev.weft.io.folder;

import dev.weft.io.file.DataPath;
import dev.weft.io.file.InputFile;
import dev.weft.io.option.FileOptions;
import dev.weft.io.text.Place;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import dev.weft.kernel.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The open files behind a path: one file, or those of a folder in the order of their names. */
public final class Parts implements Closeable {
    private static final Pattern NUMBER = Pattern.compile("(?=\\d)0*(\\d*)");

    private final List<InputFile> files = new ArrayList<>();
    private long memoryTaken;
    private @Nullable Text text;

    public Parts(DataPath source, Workspace workspace) throws IOException {
        source.requireReadable();
        try {
            for (DataPath part : Files.isDirectory(source.path()) ? list(source) : List.of(source)) {
                InputFile file = new InputFile(part, workspace::poll, memoryTaken);
                files.add(file);
                memoryTaken += file.memoryTaken();
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            close();
            throw e;
        }
    }

    public static List<Path> entries(Path folder) throws IOException {
        Map<Path, String> keys = new TreeMap<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            listing.forEach(entry -> keys.put(entry, sortKey(entry)));
        }
        return keys.keySet().stream().sorted(Comparator.comparing(keys::get)).toList();
    }

    /** Puts {@code chunk2} before {@code chunk10}: in place of its leading zeros, a number gets a zero and its length. */
    private static String sortKey(Path file) {
        return NUMBER.matcher(file.getFileName().toString())
                .replaceAll(number ->
                        Matcher.quoteReplacement("0" + (char) number.group(1).length()) + "$1");
    }

    static List<DataPath> list(DataPath folder) throws IOException {
        List<DataPath> parts = new ArrayList<>();
        List<Path> entries = entries(folder.path());
        boolean succeeded = entries.contains(folder.path().resolve("_SUCCESS"));
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            if (name.endsWith("._COPYING_") || (!succeeded && isWorkFolder(name))) {
                throw folder.error(
                        "this folder is incomplete: it holds " + Place.quote(name)
                                + (isWorkFolder(name) ? " and no _SUCCESS" : "")
                                + ", so the job that writes it is still running or has failed",
                        "wait for that job or run it again; if the parts are all there, delete " + Place.quote(name));
            }
            if (!name.startsWith("_") && !name.startsWith(".")) {
                if (name.endsWith(".mtd")) {
                    throw folder.error(
                            "this folder holds the sidecar " + Place.quote(name)
                                    + ", so its files are not the parts of one value",
                            "read each file by its own path, and join them with rbind");
                }
                parts.add(folder.part(entry));
            }
        }
        if (parts.isEmpty()) {
            throw folder.error(
                    "this folder holds no files to read", "give the path of a file, or of a folder of parts");
        }
        return parts;
    }

    /** Where Hadoop and Spark keep the parts that they have not committed. */
    private static boolean isWorkFolder(String name) {
        return name.equals("_temporary") || name.startsWith(".spark-staging-");
    }

    /** The file of a format that cannot be cut into parts. */
    public InputFile only(DataPath source) {
        if (files.size() > 1) {
            throw source.error(
                    "this folder holds " + files.size() + " files, where one is expected", "give the path of one file");
        }
        return first();
    }

    public List<InputFile> files() {
        return files;
    }

    public InputFile first() {
        return files.get(0);
    }

    /** After this, the files no longer read as their bytes. */
    public Text text(FileOptions options) throws IOException {
        if (text == null) {
            List<TextChunk> chunks = new ArrayList<>();
            for (InputFile file : files) {
                memoryTaken -= file.memoryTaken();
                file.decode(options.encoding(), memoryTaken);
                memoryTaken += file.memoryTaken();
                chunks.add(TextChunk.of(file));
            }
            text = new Text(chunks);
        }
        return text;
    }

    @Override
    public void close() throws IOException {
        for (InputFile file : files) {
            file.close();
        }
    }
}
