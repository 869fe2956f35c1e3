package dev.weft.lineage;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The many files of one {@code read}, in a size that does not grow with their number.
 *
 * @param sum of a number for each file's name and content
 * @param weightedSum of those numbers, each times one for the name alone. If one file changes, the changes of the two
 *     sums have that file's weight as their ratio
 */
public record InputGroup(String prefix, String suffix, long files, String hash, long sum, long weightedSum) {
    static InputGroup of(Collection<Trace.Input> inputs) {
        String prefix = inputs.iterator().next().name();
        for (Trace.Input input : inputs) {
            while (!input.name().startsWith(prefix)) {
                prefix = prefix.substring(0, prefix.offsetByCodePoints(prefix.length(), -1));
            }
        }
        // File names are numbered, and where the numbers happen to agree says nothing.
        while (!prefix.isEmpty() && Character.isDigit(prefix.charAt(prefix.length() - 1))) {
            prefix = prefix.substring(0, prefix.length() - 1);
        }
        String suffix = inputs.iterator().next().name().substring(prefix.length());
        List<String> hashes = new ArrayList<>();
        long sum = 0;
        long weightedSum = 0;
        for (Trace.Input input : inputs) {
            while (!input.name().substring(prefix.length()).endsWith(suffix)) {
                suffix = suffix.substring(suffix.offsetByCodePoints(0, 1));
            }
            String hash = Hashes.ofTexts(List.of(input.name(), input.hash(), String.valueOf(input.sidecarHash())));
            hashes.add(hash);
            sum += number(hash);
            weightedSum += number(hash) * weight(input.name());
        }
        return new InputGroup(prefix, suffix, inputs.size(), Hashes.ofTexts(hashes), sum, weightedSum);
    }

    /** Whether a normalised name fits. A pattern for the working directory reaches nothing outside it. */
    public boolean covers(String name) {
        if (name.length() < prefix.length() + suffix.length() || !name.startsWith(prefix) || !name.endsWith(suffix)) {
            return false;
        }
        return !prefix.isEmpty() || !name.startsWith("/");
    }

    public String pattern() {
        return prefix + "*" + suffix;
    }

    /** Given the files that are read now, the name of the one that has changed; null unless it is exactly one. */
    public @Nullable String changedAmong(Collection<Trace.Input> now) {
        InputGroup found = of(now);
        for (Trace.Input input : now) {
            if (found.sum != sum && found.weightedSum - weightedSum == (found.sum - sum) * weight(input.name())) {
                return input.name();
            }
        }
        return null;
    }

    private static long weight(String name) {
        return number(Hashes.ofTexts(List.of(name)));
    }

    private static long number(String hash) {
        return Long.parseUnsignedLong(hash.substring(hash.length() - 16), 16);
    }
}
