package dev.weft.data;

import dev.weft.runtime.threads.MemoryGuard;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable list whose entries are all named or, if {@code names} is empty, all unnamed. */
public final class ListValue extends Value {
    /** A reference, and a scalar that nothing else has charged for. */
    private static final int ENTRY_BYTES = 32;

    private final EntryTree entries;
    private final List<String> names;

    public ListValue(List<Value> entries, List<String> names) {
        MemoryGuard.charge((long) ENTRY_BYTES * (names.size() + (entries instanceof EntryTree ? 1 : entries.size())));
        this.entries = EntryTree.of(entries);
        this.names = List.copyOf(names);
        if (!names.isEmpty() && names.size() != entries.size()) {
            throw new IllegalArgumentException("a list needs one name for each entry, or none");
        }
    }

    public static ListValue of(List<Value> entries) {
        return new ListValue(entries, List.of());
    }

    public List<Value> entries() {
        return entries;
    }

    public List<String> names() {
        return names;
    }

    public int size() {
        return entries.size();
    }

    /** This list, which has no names, with one more entry. */
    public ListValue append(Value entry) {
        return new ListValue(entries.with(size(), entry), names);
    }

    /** This list with the entries of another in place of its own, from a position on. */
    public ListValue replace(int from, ListValue replacement) {
        EntryTree replaced = entries;
        for (int i = 0; i < replacement.size(); i++) {
            replaced = replaced.with(from + i, replacement.entries.get(i));
        }
        return new ListValue(replaced, names);
    }

    public ListValue slice(int from, int count) {
        return new ListValue(
                entries.range(from, from + count), names.isEmpty() ? names : names.subList(from, from + count));
    }

    public ListValue without(int index) {
        if (index == 0 || index == size() - 1) {
            return slice(index == 0 ? 1 : 0, size() - 1);
        }
        List<Value> otherEntries = new ArrayList<>(entries);
        List<String> otherNames = new ArrayList<>(names);
        otherEntries.remove(index);
        if (!names.isEmpty()) {
            otherNames.remove(index);
        }
        return new ListValue(otherEntries, otherNames);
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

    /** Grids among the entries are equal only to themselves. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ListValue list && entries.equals(list.entries) && names.equals(list.names);
    }

    @Override
    public int hashCode() {
        return entries.hashCode();
    }
}
