package dev.weft.runtime;

/** A place in a script. Lines and columns count from 1, as in an editor; columns and lengths count code points. */
public record Span(Source source, int line, int column, int length) {
    /** The source line with a marker under this span. */
    public String excerpt() {
        // A tab becomes one space so that the marker stays under the right characters.
        String text =
                source.text().lines().skip(line - 1L).findFirst().orElse("").replace('\t', ' ');
        int room = text.codePointCount(0, text.length()) - column + 1;
        return "  " + text + "\n  " + " ".repeat(column - 1) + "^".repeat(Math.max(1, Math.min(length, room))) + "\n";
    }

    @Override
    public String toString() {
        return source.name() + ":" + line + ":" + column;
    }
}
