package dev.weft;

import dev.weft.data.Value;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What a run of a script left in the variables that it was prepared with as outputs. */
public final class Outputs {
    private final Set<String> declared;
    private final Map<String, Value> values;

    Outputs(Set<String> declared, Map<String, Value> values) {
        this.declared = declared;
        this.values = values;
    }

    /**
     * An output's value.
     *
     * @throws NoSuchElementException if this run did not assign it
     * @throws IllegalArgumentException if it is not an output
     */
    public DmlValue get(String name) {
        return find(name).orElseThrow(() -> new NoSuchElementException("this run did not assign the output " + name));
    }

    /** As {@link #get}, for an output that the script assigns only in some runs. */
    public Optional<DmlValue> find(String name) {
        if (!declared.contains(name)) {
            throw new IllegalArgumentException(
                    "the script has no output " + name + ", only " + new TreeSet<>(declared));
        }
        return Optional.ofNullable(values.get(name)).map(DmlValue::wrap);
    }

    @Override
    public String toString() {
        return new TreeMap<>(values)
                .keySet().stream().map(name -> name + ": " + get(name)).collect(Collectors.joining(", ", "{", "}"));
    }
}
