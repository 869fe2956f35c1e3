package dev.weft.lineage;

import java.util.HexFormat;
import java.util.Map;

/** Writes a trace as text, which {@link TraceReader} reads. */
public final class TraceWriter {
    static final String HEADING = "weft lineage ";
    static final int FORMAT = 1;

    private final StringBuilder out = new StringBuilder(HEADING + FORMAT + "\n");

    private TraceWriter() {}

    public static String text(Trace trace) {
        TraceWriter writer = new TraceWriter();
        writer.origins(trace);
        for (Trace.Listing listing : trace.listings()) {
            writer.listing(listing);
        }
        writer.steps(trace);
        return writer.out.toString();
    }

    private void origins(Trace trace) {
        Trace.Result result = trace.result();
        if (result.isFile()) {
            line("file", Quoting.quote(result.name()), result.hash());
        } else {
            line("value", Quoting.quote(result.name()), result.hash(), "call", result.call());
        }
        if (trace.engine() != null) {
            line("engine", Quoting.quote(trace.engine()));
        }
        if (trace.seed() != null) {
            line("seed", trace.seed());
        }
        for (Map.Entry<String, String> argument : trace.arguments().entrySet()) {
            line("argument", Quoting.quote(argument.getKey()), Quoting.quote(argument.getValue()));
        }
        for (Trace.Input input : trace.inputs()) {
            line(
                    "input",
                    Quoting.quote(input.name()),
                    input.hash() + (input.sidecarHash() == null ? "" : " sidecar " + input.sidecarHash()));
        }
        for (InputGroup group : trace.groups()) {
            line(
                    "inputs",
                    Quoting.quote(group.prefix()),
                    "*",
                    Quoting.quote(group.suffix()),
                    group.hash(),
                    "files",
                    group.files(),
                    "sums",
                    HexFormat.of().toHexDigits(group.sum()),
                    HexFormat.of().toHexDigits(group.weightedSum()));
        }
        if (trace.library() != null) {
            line("whole-library", trace.library());
        }
        if (trace.outside().readsClock()) {
            line("clock");
        }
        for (Map.Entry<String, String> input : trace.outside().hostInputs().entrySet()) {
            line("host-input", Quoting.quote(input.getKey()), input.getValue());
        }
        for (String function : trace.outside().hostFunctions()) {
            line("host-function", Quoting.quote(function));
        }
    }

    private void listing(Trace.Listing listing) {
        line();
        line(listing.inLibrary() ? "library" : "script", Quoting.quote(listing.name()));
        for (Map.Entry<String, String> alias : listing.imports().entrySet()) {
            line("import", Quoting.quote(alias.getKey()), Quoting.quote(alias.getValue()));
        }
        for (Map.Entry<Integer, String> line : listing.lines().entrySet()) {
            String number = line.getKey().toString();
            String text = line.getValue();
            out.append(" ".repeat(Math.max(0, 5 - number.length())));
            line(number, text.isEmpty() ? "|" : Quoting.isPlain(text) ? "| " + text : Quoting.quote(text));
        }
    }

    private void steps(Trace trace) {
        line();
        if (trace.evalDraws()) {
            line("eval-draws");
        }
        for (Trace.Step step : trace.steps()) {
            out.append("step ").append(step.statements());
            out.append(step.draws() == 0 ? "" : " draws " + step.draws());
            out.append(step.live().isEmpty() ? "" : " live");
            for (String name : step.live()) {
                out.append(' ').append(Quoting.quote(name));
            }
            line();
        }
        line("end");
    }

    private void line(Object... words) {
        for (int i = 0; i < words.length; i++) {
            out.append(i == 0 ? "" : " ").append(words[i]);
        }
        out.append('\n');
    }
}
