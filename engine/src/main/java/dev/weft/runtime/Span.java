package dev.weft.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A place in a script. Lines and columns count from 1, as in an editor; columns and lengths count code points.
 *
 * @param inlining null unless the code is a copy that stands in for a call
 */
public record Span(
        Source source,
        int line,
        int column,
        int length,
        @Nullable Inlining inlining) {
    /** @param written the span in the function itself */
    public record Inlining(Span written, String function, Span call) {}

    private static final int EXCERPT_REACH = 160;

    public Span(Source source, int line, int column, int length) {
        this(source, line, column, length, null);
    }

    /** This place in the copy of a function that replaces a call. */
    public Span inlinedAt(String function, Span call) {
        return new Span(source, line, column, length, new Inlining(this, function, call));
    }

    /** The source line with a marker under this span. Of a very long line, only the part around the span's start. */
    public String excerpt() {
        // A tab becomes one space so that the marker stays under the right characters.
        String text =
                source.text().lines().skip(line - 1L).findFirst().orElse("").replace('\t', ' ');
        int width = text.codePointCount(0, text.length());
        int start = Math.min(column - 1, width);
        int from = Math.max(0, start - EXCERPT_REACH);
        int until = Math.min(width, start + EXCERPT_REACH);
        String lead = from > 0 ? "..." : "";
        String shown = text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, until));
        String marker =
                " ".repeat(lead.length() + start - from) + "^".repeat(Math.max(1, Math.min(length, until - start)));
        return "  " + lead + shown + (until < width ? "..." : "") + "\n  " + marker + "\n";
    }

    @Override
    public String toString() {
        return source.name() + ":" + line + ":" + column;
    }
}
