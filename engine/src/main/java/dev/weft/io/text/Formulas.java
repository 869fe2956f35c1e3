package dev.weft.io.text;

import dev.weft.data.Frame;
import dev.weft.data.StringValue;
import dev.weft.kernel.Workspace;

/**
 * Keeps a spreadsheet from running a cell of text as a formula, by an apostrophe in front. Text that already looks
 * escaped gets one more, so that taking one away always restores the original.
 */
public final class Formulas {
    private Formulas() {}

    public static boolean occurIn(Frame frame, Workspace workspace) {
        for (int c = 0; c < frame.cols(); c++) {
            if (needsEscape(frame.names().get(c))) {
                return true;
            }
            for (int r = 0; r < frame.rows(); r++) {
                workspace.poll();
                if (frame.get(r, c) instanceof StringValue cell && needsEscape(cell.text())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean needsEscape(String text) {
        int start = 0;
        while (start < text.length() && (text.charAt(start) == '\'' || text.charAt(start) <= ' ')) {
            start++;
        }
        return start < text.length() - 1
                && "=+-@".indexOf(text.charAt(start)) >= 0
                && !new NumberParser(".,").parse(text.substring(start));
    }

    public static String escape(String text) {
        return needsEscape(text) ? "'" + text : text;
    }

    public static String unescape(String text) {
        return text.startsWith("'") && needsEscape(text) ? text.substring(1) : text;
    }
}
