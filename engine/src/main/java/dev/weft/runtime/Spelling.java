package dev.weft.runtime;

import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
    private static final int LONGEST = 64;

    private Spelling() {}

    /** Advice that offers the closest known name or, if none is close, {@code otherwise}. */
    public static String suggest(String written, Collection<String> known, String otherwise) {
        if (written.length() > LONGEST) {
            return otherwise;
        }
        String lowered = written.toLowerCase(Locale.ROOT);
        String best = null;
        int bestDistance = written.length() / 3 + 1;
        for (String name : new TreeSet<>(known)) {
            if (Math.abs(name.length() - written.length()) < bestDistance) {
                int distance = distance(lowered, name.toLowerCase(Locale.ROOT));
                if (distance < bestDistance) {
                    best = name;
                    bestDistance = distance;
                }
            }
        }
        return best == null ? otherwise : "did you mean `" + best + "`? Otherwise, " + otherwise;
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours that turn one text into the other. */
    private static int distance(String from, String to) {
        int[][] edits = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length()][to.length()];
    }
}
