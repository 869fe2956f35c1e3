package dev.weft.serialization.host;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how a list, a set or a map behaves, apart from its contents.
 *
 * @param parameter the comparator of what is sorted, or an empty array of an {@link EnumSet}'s or {@link EnumMap}'s enum
 */
public record CollectionShape(
        CollectionType type, Wrapper wrapper, @Nullable Object parameter) {
    enum Wrapper {
        NONE,
        UNMODIFIABLE,
        SYNCHRONIZED;

        Object wrap(Object plain) {
            if (this == NONE) {
                return plain;
            }
            boolean locks = this == SYNCHRONIZED;
            if (plain instanceof NavigableMap<?, ?> map) {
                return locks ? Collections.synchronizedNavigableMap(map) : Collections.unmodifiableNavigableMap(map);
            }
            if (plain instanceof Map<?, ?> map) {
                return locks ? Collections.synchronizedMap(map) : Collections.unmodifiableMap(map);
            }
            if (plain instanceof NavigableSet<?> set) {
                return locks ? Collections.synchronizedNavigableSet(set) : Collections.unmodifiableNavigableSet(set);
            }
            if (plain instanceof Set<?> set) {
                return locks ? Collections.synchronizedSet(set) : Collections.unmodifiableSet(set);
            }
            List<?> list = (List<?>) plain;
            return locks ? Collections.synchronizedList(list) : Collections.unmodifiableList(list);
        }
    }

    private static final Class<?> IMMUTABLE_COLLECTIONS = List.of().getClass().getNestHost();

    /** Their contracts are those of the JDK's {@code List.of} and its like. */
    private static final Set<String> GUAVAS_IMMUTABLE = Set.of(
            "com.google.common.collect.ImmutableList",
            "com.google.common.collect.ImmutableSet",
            "com.google.common.collect.ImmutableMap");

    public static boolean isListSetOrMap(Object value) {
        return value instanceof List || value instanceof Set || value instanceof Map;
    }

    /** Null if it is no list, set or map, or if a copy could behave otherwise. */
    static @Nullable CollectionShape of(Object value) {
        if (!isListSetOrMap(value)) {
            return null;
        }
        Class<?> type = value.getClass();
        if (type.isAnonymousClass() && !HostClasses.isJdks(type) && changesNothing(type)) {
            type = type.getSuperclass();
        }
        CollectionType exact = value instanceof EnumSet ? CollectionType.ENUM_SET : CollectionType.ofExactly(type);
        if (exact != null) {
            boolean byAccess = value instanceof LinkedHashMap<?, ?> map && isInAccessOrder(map);
            return new CollectionShape(
                    byAccess ? CollectionType.ACCESS_ORDER_MAP : exact, Wrapper.NONE, parameterOf(value));
        }
        if (!HostClasses.isJdks(type)) {
            return isGuavasImmutable(type) ? plain(value, Wrapper.UNMODIFIABLE) : null;
        }
        Class<?> host = type.getNestHost();
        if (host == Collections.class) {
            return ofCollections(value);
        }
        // What is left are views such as keySet(), and the bases of anonymous classes.
        boolean special = host == IdentityHashMap.class
                || (Modifier.isPublic(type.getModifiers()) && !Modifier.isAbstract(type.getModifiers()));
        return special ? null : plain(value, host == IMMUTABLE_COLLECTIONS ? Wrapper.UNMODIFIABLE : Wrapper.NONE);
    }

    /** A map gives its keys and values in turn. */
    public static List<@Nullable Object> contents(Object collection) {
        if (!(collection instanceof Map<?, ?> map)) {
            return Arrays.asList(((Collection<?>) collection).toArray());
        }
        List<@Nullable Object> contents = new ArrayList<>(2 * map.size());
        map.forEach((key, value) -> {
            contents.add(key);
            contents.add(value);
        });
        return contents;
    }

    /** Whether the class only implements what its superclass leaves abstract. */
    private static boolean changesNothing(Class<?> type) {
        for (Method method : type.getDeclaredMethods()) {
            if (!Modifier.isPrivate(method.getModifiers())
                    && Arrays.stream(type.getSuperclass().getMethods())
                            .noneMatch(inherited -> Modifier.isAbstract(inherited.getModifiers())
                                    && inherited.getName().equals(method.getName()))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isGuavasImmutable(@Nullable Class<?> type) {
        return type != null && (GUAVAS_IMMUTABLE.contains(type.getName()) || isGuavasImmutable(type.getSuperclass()));
    }

    /** One that a method of {@link Collections} has made. Most of those behave as what they wrap does. */
    private static @Nullable CollectionShape ofCollections(Object value) {
        String name = value.getClass().getSimpleName();
        if (name.startsWith("Empty") || name.startsWith("Singleton") || name.startsWith("Copies")) {
            return plain(value, Wrapper.UNMODIFIABLE);
        }
        Object wrapped = requireNonNull(SerialForm.of(value)).held().get(0);
        CollectionShape inner = of(wrapped);
        if (!isListSetOrMap(wrapped)) {
            // The JDK's immutable collections and enum sets show a proxy in their place.
            inner = HostClasses.isJdks(wrapped.getClass()) ? plain(value, Wrapper.NONE) : null;
        } else if (inner != null && value instanceof Set && wrapped instanceof Map<?, ?> map) {
            inner = of(map.keySet());
        }
        if (inner == null || inner.wrapper == Wrapper.UNMODIFIABLE) {
            return inner;
        }
        Wrapper wrapper = name.startsWith("Unmodifiable")
                ? Wrapper.UNMODIFIABLE
                : name.startsWith("Synchronized") ? Wrapper.SYNCHRONIZED : inner.wrapper;
        return new CollectionShape(inner.type, wrapper, inner.parameter);
    }

    private static CollectionShape plain(Object value, Wrapper wrapper) {
        CollectionType type;
        if (value instanceof Map) {
            type = value instanceof SortedMap ? CollectionType.TREE_MAP : CollectionType.LINKED_MAP;
        } else if (value instanceof Set) {
            type = value instanceof SortedSet ? CollectionType.TREE_SET : CollectionType.LINKED_SET;
        } else {
            type = CollectionType.LIST;
        }
        return new CollectionShape(type, wrapper, parameterOf(value));
    }

    private static @Nullable Object parameterOf(Object value) {
        if (value instanceof EnumSet || value instanceof EnumMap) {
            // An empty one tells its enum in no other way.
            return Array.newInstance(
                    requireNonNull(SerialForm.of(value)).classes().stream()
                            .filter(Class::isEnum)
                            .findFirst()
                            .orElseThrow(),
                    0);
        }
        return value instanceof SortedSet<?> set
                ? set.comparator()
                : value instanceof SortedMap<?, ?> map ? map.comparator() : null;
    }

    @SuppressWarnings("unchecked")
    private static boolean isInAccessOrder(LinkedHashMap<?, ?> map) {
        Map<Object, Object> probe = (Map<Object, Object>) map.clone();
        probe.clear();
        probe.put(0, 0);
        probe.put(1, 1);
        probe.put(0, 0);
        return probe.keySet().iterator().next().equals(1);
    }
}
