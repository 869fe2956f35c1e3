package dev.weft.io.folder;

import dev.weft.io.text.NumberParser;
import java.nio.file.Path;
import java.util.Comparator;

/** Orders files by name, with runs of digits by their value: {@code chunk2} comes before {@code chunk10}. */
final class NaturalOrder implements Comparator<Path> {
    @Override
    public int compare(Path first, Path second) {
        int order = key(first).compareTo(key(second));
        return order != 0 ? order : first.compareTo(second);
    }

    /** Each number loses its leading zeros, and gains a zero and a character that stands for its length. */
    private static String key(Path file) {
        String name = file.getFileName().toString();
        StringBuilder key = new StringBuilder();
        for (int at = 0; at < name.length(); ) {
            int end = at;
            while (end < name.length() && NumberParser.isDigit(name.charAt(end))) {
                end++;
            }
            if (end == at) {
                key.append(name.charAt(at++));
            } else {
                while (at < end && name.charAt(at) == '0') {
                    at++;
                }
                key.append('0').append((char) (end - at)).append(name, at, end);
                at = end;
            }
        }
        return key.toString();
    }
}
