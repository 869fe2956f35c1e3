package dev.weft.lineage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the text of a trace, which may come from anywhere. */
public final class TraceReader {
    /** Far above the trace of the largest script. */
    private static final int MOST_MEGABYTES = 64;
    /** In all listings together, the lines left out included. */
    private static final int MOST_LINES = 1 << 23;

    private @Nullable String engine;
    private Trace.@Nullable Result result;
    private @Nullable Long seed;
    private @Nullable String library;
    private boolean readsClock;
    private boolean evalDraws;
    private boolean ended;
    private int spareLines = MOST_LINES;
    private final Map<String, String> arguments = new TreeMap<>();
    private final List<Trace.Input> inputs = new ArrayList<>();
    private final List<InputGroup> groups = new ArrayList<>();
    private final Map<String, String> hostInputs = new TreeMap<>();
    private final Set<String> hostFunctions = new TreeSet<>();
    private final List<Trace.Listing> listings = new ArrayList<>();
    private final List<Trace.Step> steps = new ArrayList<>();

    private TraceReader() {}

    /** @throws ScriptError unless the file is a trace in a format that this version knows */
    public static Trace read(Path file, String name) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((MOST_MEGABYTES << 20) + 1);
            if (bytes.length > MOST_MEGABYTES << 20) {
                throw notATrace(name + " is larger than the limit of " + MOST_MEGABYTES + " MB for a trace");
            }
            return parse(new String(bytes, UTF_8), name);
        } catch (NoSuchFileException e) {
            throw notATrace("there is no trace " + name);
        } catch (IOException e) {
            throw notATrace("cannot read the trace " + name + ": " + e.getMessage());
        }
    }

    /** @throws ScriptError as {@link #read} */
    public static Trace parse(String text, String name) {
        Iterator<String> lines = text.lines().iterator();
        String heading = lines.hasNext() ? lines.next() : "";
        if (!heading.startsWith(TraceWriter.HEADING)) {
            throw notATrace(name + " is not a trace");
        }
        long format = new TraceLine(name + ":1", heading.substring(TraceWriter.HEADING.length()))
                .number(1, Integer.MAX_VALUE);
        if (format != TraceWriter.FORMAT) {
            throw new ScriptError(
                    name + " is a trace in format " + format + ", and this Weft reads format " + TraceWriter.FORMAT,
                    "use the version of Weft that wrote it, or a later one");
        }
        TraceReader reader = new TraceReader();
        for (int number = 2; lines.hasNext() && !reader.ended; number++) {
            TraceLine line = new TraceLine(name + ":" + number, lines.next());
            reader.take(line);
            if (!line.isAtEnd()) {
                throw line.expected("the end of the line");
            }
        }
        return reader.finish(name);
    }

    private void take(TraceLine line) {
        String keyword = line.word();
        switch (keyword) {
            case "" -> {}
            case "file" -> {
                String name = path(line);
                result = new Trace.Result(name, 0, line.hash());
            }
            case "value" -> {
                String name = line.quoted();
                String hash = line.hash();
                result = new Trace.Result(name, line.after("call").number(1, Long.MAX_VALUE), hash);
            }
            case "engine" -> engine = line.quoted();
            case "seed" -> seed = line.number(Long.MIN_VALUE, Long.MAX_VALUE);
            case "argument" -> arguments.put(line.quoted(), line.quoted());
            case "input" ->
                inputs.add(new Trace.Input(path(line), line.hash(), line.takes("sidecar") ? line.hash() : null));
            case "inputs" -> groups.add(group(line));
            case "whole-library" -> library = line.hash();
            case "clock" -> readsClock = true;
            case "host-input" -> hostInputs.put(line.quoted(), line.hash());
            case "host-function" -> hostFunctions.add(line.quoted());
            case "script", "library" ->
                listings.add(
                        new Trace.Listing(line.quoted(), keyword.equals("library"), new TreeMap<>(), new TreeMap<>()));
            case "import" -> listing(line).imports().put(line.quoted(), line.quoted());
            case "eval-draws" -> evalDraws = true;
            case "step" -> steps.add(step(line));
            case "end" -> ended = true;
            default -> code(keyword, line);
        }
    }

    private static String path(TraceLine line) {
        String name = line.quoted();
        try {
            Path unused = Path.of(name);
            return name;
        } catch (InvalidPathException e) {
            throw line.expected("a path");
        }
    }

    private static InputGroup group(TraceLine line) {
        String prefix = line.quoted();
        String suffix = line.after("*").quoted();
        String hash = line.hash();
        long files = line.after("files").number(1, Long.MAX_VALUE);
        return new InputGroup(prefix, suffix, files, hash, line.after("sums").hexNumber(), line.hexNumber());
    }

    private static Trace.Step step(TraceLine line) {
        int statements = (int) line.number(1, Integer.MAX_VALUE);
        long draws = line.takes("draws") ? line.number(0, Long.MAX_VALUE) : 0;
        Set<String> live = new TreeSet<>();
        for (boolean more = line.takes("live"); more; more = !line.isAtEnd()) {
            live.add(line.quoted());
        }
        return new Trace.Step(statements, draws, live);
    }

    private void code(String word, TraceLine line) {
        if (!word.matches("[0-9]{1,9}")) {
            throw line.expected("a keyword or the number of a line");
        }
        NavigableMap<Integer, String> lines = listing(line).lines();
        int number = Integer.parseInt(word);
        int last = lines.isEmpty() ? 0 : lines.lastKey();
        if (number <= last || number - last > spareLines) {
            throw line.expected("a line from " + (last + 1) + " to " + (last + spareLines));
        }
        spareLines -= number - last;
        lines.put(number, line.takes("|") ? line.rest() : line.quoted());
    }

    private Trace.Listing listing(TraceLine line) {
        if (listings.isEmpty()) {
            throw line.expected("the name of a script before this line");
        }
        return listings.get(listings.size() - 1);
    }

    private Trace finish(String name) {
        if (!ended || result == null || listings.isEmpty() || steps.isEmpty()) {
            throw damaged(name, ended ? "it lacks its result, its script or its steps" : "it is cut short");
        }
        return new Trace(
                engine,
                result,
                seed,
                arguments,
                inputs,
                groups,
                library,
                new Trace.Outside(readsClock, hostInputs, hostFunctions),
                listings,
                steps,
                evalDraws);
    }

    static ScriptError damaged(String place, String cause) {
        return new ScriptError(place + ": the trace is damaged: " + cause, "use the trace as Weft wrote it");
    }

    private static ScriptError notATrace(String problem) {
        return new ScriptError(
                problem, "name the " + Trace.EXTENSION + " file that a run with -lineage left beside a result");
    }
}
