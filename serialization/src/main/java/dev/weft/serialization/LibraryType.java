package dev.weft.serialization;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The JDK's types that a host's objects may hold. Sets and maps keep their order, on which a sum's bits depend. */
enum LibraryType {
    LIST(List.class, ArrayList.class),
    SORTED_SET(SortedSet.class, TreeSet.class),
    SET(Set.class, LinkedHashSet.class),
    SORTED_MAP(SortedMap.class, TreeMap.class),
    MAP(Map.class, LinkedHashMap.class),
    OPTIONAL(Optional.class, Optional.class),
    BIG_INTEGER(BigInteger.class, BigInteger.class),
    BIG_DECIMAL(BigDecimal.class, BigDecimal.class),
    IDENTIFIER(UUID.class, UUID.class),
    INSTANT(Instant.class, Instant.class),
    DURATION(Duration.class, Duration.class),
    DATE(LocalDate.class, LocalDate.class),
    DATE_TIME(LocalDateTime.class, LocalDateTime.class);

    private final Class<?> family;
    final Class<?> arrivesAs;

    LibraryType(Class<?> family, Class<?> arrivesAs) {
        this.family = family;
        this.arrivesAs = arrivesAs;
    }

    static @Nullable LibraryType of(Object value) {
        for (LibraryType type : values()) {
            if (type.family.isInstance(value) && !(value instanceof IdentityHashMap)) {
                return type;
            }
        }
        return null;
    }

    /** What is sorted has its comparator first, and a map has keys and values in turn. */
    static List<@Nullable Object> takeApart(Object value) {
        List<@Nullable Object> members = new ArrayList<>();
        if (value instanceof SortedSet<?> set) {
            members.add(set.comparator());
        } else if (value instanceof SortedMap<?, ?> map) {
            members.add(map.comparator());
        }
        if (value instanceof Collection<?> collection) {
            members.addAll(collection);
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, entry) -> {
                members.add(key);
                members.add(entry);
            });
        } else {
            members.add(value instanceof Optional<?> optional ? optional.orElse(null) : value.toString());
        }
        return members;
    }

    Object build(List<@Nullable Object> members) {
        return switch (this) {
            case LIST -> new ArrayList<>(members);
            case SORTED_SET -> {
                Set<@Nullable Object> set = new TreeSet<>(order(members));
                set.addAll(members.subList(1, members.size()));
                yield set;
            }
            case SET -> new LinkedHashSet<>(members);
            case SORTED_MAP -> fill(new TreeMap<>(order(members)), members.subList(1, members.size()));
            case MAP -> fill(new LinkedHashMap<>(), members);
            case OPTIONAL -> Optional.ofNullable(members.get(0));
            case BIG_INTEGER -> new BigInteger(text(members));
            case BIG_DECIMAL -> new BigDecimal(text(members));
            case IDENTIFIER -> UUID.fromString(text(members));
            case INSTANT -> Instant.parse(text(members));
            case DURATION -> Duration.parse(text(members));
            case DATE -> LocalDate.parse(text(members));
            case DATE_TIME -> LocalDateTime.parse(text(members));
        };
    }

    private static String text(List<@Nullable Object> members) {
        return (String) requireNonNull(members.get(0));
    }

    @SuppressWarnings("unchecked")
    private static @Nullable Comparator<@Nullable Object> order(List<@Nullable Object> members) {
        return (Comparator<@Nullable Object>) members.get(0);
    }

    private static Object fill(Map<@Nullable Object, @Nullable Object> map, List<@Nullable Object> members) {
        for (int i = 0; i < members.size(); i += 2) {
            map.put(members.get(i), members.get(i + 1));
        }
        return map;
    }
}
