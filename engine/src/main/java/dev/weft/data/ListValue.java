package dev.weft.data;

import java.util.List;

/** An immutable list whose entries are all named or, if {@code names} is empty, all unnamed. */
public record ListValue(List<Value> entries, List<String> names) implements Value {
    public ListValue {
        entries = entries instanceof AppendedEntries ? entries : List.copyOf(entries);
        names = List.copyOf(names);
        if (!names.isEmpty() && names.size() != entries.size()) {
            throw new IllegalArgumentException("a list needs one name for each entry, or none");
        }
    }

    public static ListValue of(List<Value> entries) {
        return new ListValue(entries, List.of());
    }

    public int size() {
        return entries.size();
    }

    /** This list, which has no names, with one more entry. */
    public ListValue append(Value entry) {
        return new ListValue(AppendedEntries.of(entries, entry), names);
    }

    public ListValue slice(int from, int count) {
        return new ListValue(
                entries.subList(from, from + count), names.isEmpty() ? names : names.subList(from, from + count));
    }

    @Override
    public ValueType type() {
        return ValueType.LIST;
    }

    @Override
    public String describe() {
        return "a list of " + size() + (size() == 1 ? " entry" : " entries");
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (Value entry : entries) {
            bytes += entry.bytes();
        }
        return bytes;
    }
}
