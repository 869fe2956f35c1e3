package dev.weft.io.text;

import dev.weft.io.file.Allocation;
import dev.weft.io.file.Encoding;
import dev.weft.runtime.ScriptError;

/**
 * A place in a text file.
 *
 * @param line within the chunk, from 1
 * @param column the number of a field or word, from 1, or 0 for the whole line
 */
public record Place(TextChunk chunk, long line, int column) {
    private static final String SAVE_AS_UTF8 = ", or save it as UTF-8 text (\"CSV UTF-8\" in a spreadsheet)";

    private static final int EXCERPT_LENGTH = 40;

    public Place inColumn(int number) {
        return new Place(chunk, line, number);
    }

    public boolean isSameLine(Place other) {
        return chunk.location().equals(other.chunk.location())
                && chunk.lineInFile(line) == other.chunk.lineInFile(other.line);
    }

    public ScriptError error(String problem, String advice) {
        // Whatever went wrong in such a file is only a symptom.
        return chunk.looksBinary()
                ? chunk.location()
                        .error(
                                "this is not " + chunk.encoding() + " text; it may be UTF-16, a workbook or an archive",
                                "name its encoding, as in encoding=\"UTF-16LE\"" + SAVE_AS_UTF8)
                : new ScriptError(this + ": " + problem, advice);
    }

    /** Returns the text that was read here, if its bytes were of the file's encoding. */
    public String requireDecoded(String text) {
        if (text.indexOf(Encoding.MALFORMED) >= 0) {
            throw error(
                    quote(text) + " is not " + chunk.encoding() + " text",
                    "name the file's encoding, as in encoding=\"windows-1252\"" + SAVE_AS_UTF8);
        }
        return text;
    }

    /** Text from a file as a message shows it: short, and with nothing that a terminal would act on. */
    public static String quote(String text) {
        StringBuilder shown = new StringBuilder("\"");
        for (int i = 0; i < Math.min(text.length(), EXCERPT_LENGTH); i++) {
            char c = text.charAt(i);
            boolean hidden = Character.isISOControl(c) || Character.getType(c) == Character.FORMAT;
            shown.append(c == '\t' ? "\\t" : hidden || c == Encoding.MALFORMED ? "?" : String.valueOf(c));
        }
        return shown.append(text.length() > EXCERPT_LENGTH ? "...\"" : "\"").toString();
    }

    @Override
    public String toString() {
        return chunk.location().name() + ", line " + chunk.lineInFile(line) + (column > 0 ? ", column " + column : "");
    }

    public ScriptError lineTooLong() {
        return error(
                "this line is past the limit of " + Allocation.longestLine() + " characters",
                "check the file's format; for such wide data use the binary format"
                        + (Allocation.longestLine() < Allocation.MAX_LINE_CHARS ? ", or a larger heap" : ""));
    }
}
