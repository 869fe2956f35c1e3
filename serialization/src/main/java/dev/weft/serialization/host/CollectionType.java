package dev.weft.serialization.host;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** The JDK's lists, sets and maps that can be made again in another JVM. */
@SuppressWarnings({"JdkObsolete", "unchecked", "rawtypes"})
enum CollectionType {
    LIST(ArrayList.class),
    FIXED_LIST(Arrays.asList().getClass()),
    LINKED_LIST(LinkedList.class),
    VECTOR(Vector.class),
    STACK(Stack.class),
    COPY_ON_WRITE_LIST(CopyOnWriteArrayList.class),

    LINKED_SET(LinkedHashSet.class),
    HASH_SET(HashSet.class, LINKED_SET),
    CONCURRENT_SET(ConcurrentHashMap.KeySetView.class, LINKED_SET),
    TREE_SET(TreeSet.class),
    SKIP_LIST_SET(ConcurrentSkipListSet.class),
    COPY_ON_WRITE_SET(CopyOnWriteArraySet.class),
    ENUM_SET(EnumSet.class),

    LINKED_MAP(LinkedHashMap.class),
    ACCESS_ORDER_MAP(LinkedHashMap.class),
    HASH_MAP(HashMap.class, LINKED_MAP),
    CONCURRENT_MAP(ConcurrentHashMap.class, LINKED_MAP),
    HASHTABLE(Hashtable.class, LINKED_MAP),
    TREE_MAP(TreeMap.class),
    SKIP_LIST_MAP(ConcurrentSkipListMap.class),
    ENUM_MAP(EnumMap.class);

    private static final List<CollectionType> ALL = List.of(values());

    private final Class<?> own;

    /** For a hash table, whose copy may have another order: the type that keeps it. A sum's bits depend on that. */
    private final @Nullable CollectionType ordered;

    CollectionType(Class<?> own) {
        this(own, null);
    }

    CollectionType(Class<?> own, @Nullable CollectionType ordered) {
        this.own = own;
        this.ordered = ordered;
    }

    static @Nullable CollectionType ofExactly(Class<?> type) {
        for (CollectionType candidate : ALL) {
            if (candidate.own == type) {
                return candidate;
            }
        }
        return null;
    }

    /** The class that a variable must be able to hold, whatever the order of the copy turns out to be. */
    Class<?> arrivesAs() {
        return ordered != null ? ordered.own : own;
    }

    /**
     * @param parameter as {@link CollectionShape} has it
     * @param contents a map's keys and values in turn
     * @param keepsClass whether its class matters more than its order, where a copy cannot have both
     */
    Object build(@Nullable Object parameter, List<@Nullable Object> contents, boolean keepsClass) {
        Object built = build(parameter, contents);
        boolean mayReplace = ordered != null && (!keepsClass || own.isAssignableFrom(ordered.own));
        return mayReplace && !isInOrder(built, contents)
                ? requireNonNull(ordered).build(parameter, contents)
                : built;
    }

    private Object build(@Nullable Object parameter, List<@Nullable Object> contents) {
        return switch (this) {
            case LIST -> new ArrayList<>(contents);
            case FIXED_LIST -> Arrays.asList(contents.toArray());
            case LINKED_LIST -> new LinkedList<>(contents);
            case VECTOR -> new Vector<>(contents);
            case STACK -> fill(new Stack<>(), contents);
            case COPY_ON_WRITE_LIST -> new CopyOnWriteArrayList<>(contents);
            case LINKED_SET -> new LinkedHashSet<>(contents);
            case HASH_SET -> fill(new HashSet<>(), contents);
            case CONCURRENT_SET -> fill(ConcurrentHashMap.newKeySet(), contents);
            case TREE_SET -> fill(new TreeSet<>((Comparator) parameter), contents);
            case SKIP_LIST_SET -> fill(new ConcurrentSkipListSet<>((Comparator) parameter), contents);
            case COPY_ON_WRITE_SET -> new CopyOnWriteArraySet<>(contents);
            case ENUM_SET -> fill(EnumSet.noneOf(enumOf(parameter)), contents);
            case LINKED_MAP -> fill(new LinkedHashMap<>(), contents);
            case ACCESS_ORDER_MAP -> fill(new LinkedHashMap<>(16, 0.75f, true), contents);
            case HASH_MAP -> fill(new HashMap<>(), contents);
            case CONCURRENT_MAP -> fill(new ConcurrentHashMap<>(), contents);
            case HASHTABLE -> fill(new Hashtable<>(), contents);
            case TREE_MAP -> fill(new TreeMap<>((Comparator) parameter), contents);
            case SKIP_LIST_MAP -> fill(new ConcurrentSkipListMap<>((Comparator) parameter), contents);
            case ENUM_MAP -> fill(new EnumMap(enumOf(parameter)), contents);
        };
    }

    private static Class enumOf(@Nullable Object emptyArray) {
        return requireNonNull(emptyArray).getClass().getComponentType();
    }

    private static Object fill(Collection collection, List<@Nullable Object> contents) {
        collection.addAll(contents);
        return collection;
    }

    private static Object fill(Map map, List<@Nullable Object> contents) {
        for (int i = 0; i < contents.size(); i += 2) {
            map.put(contents.get(i), contents.get(i + 1));
        }
        return map;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isInOrder(Object built, List<@Nullable Object> contents) {
        Iterator<?> keys = (built instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) built).iterator();
        for (int i = 0; keys.hasNext(); i += built instanceof Map ? 2 : 1) {
            if (keys.next() != contents.get(i)) {
                return false;
            }
        }
        return true;
    }
}
