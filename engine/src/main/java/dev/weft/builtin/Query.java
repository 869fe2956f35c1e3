package dev.weft.builtin;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A search for one built-in, which each family answers with a chain of {@code if (query.is(...)) return ...}.
 *
 * <p>Linking a lambda is slow, and a table of all built-ins would link hundreds at each start. This way a run pays
 * only for the declarations that its script uses.
 */
public final class Query {
    private final @Nullable String wanted;
    private final @Nullable Map<String, String> passed;
    private String family = "";
    private String name = "";
    private List<String> aliases = List.of();

    private Query(@Nullable String wanted, @Nullable Map<String, String> passed) {
        this.wanted = wanted;
        this.passed = passed;
    }

    public static Query forName(String wanted) {
        return new Query(wanted, null);
    }

    /** Matches nothing, and notes every name that it is asked about, with its family. */
    public static Query collecting(Map<String, String> families) {
        return new Query(null, families);
    }

    /** Gives the heading under which the reference lists the built-ins that follow. */
    public void family(String heading) {
        family = heading;
    }

    /** Whether the built-in with these names is the one sought. */
    public boolean is(String mainName, String... otherNames) {
        boolean found = matches(mainName);
        for (String other : otherNames) {
            found |= matches(other);
        }
        if (found) {
            name = mainName;
            aliases = List.of(otherNames);
        }
        return found;
    }

    private boolean matches(String candidate) {
        if (passed != null && passed.put(candidate, family) != null) {
            throw new IllegalStateException(candidate + " is declared twice");
        }
        return candidate.equals(wanted);
    }

    /**
     * Starts the declaration of the built-in that just matched. A parameter that ends in {@code ?} is optional; a lone
     * {@code ...} takes anything.
     */
    public Builtin.Builder takes(String... parameters) {
        return new Builtin.Builder(name, aliases, parameters);
    }
}
