package dev.weft.serialization;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.weft.data.Value;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.codec.Digest;
import dev.weft.serialization.codec.Digester;
import dev.weft.serialization.host.CollectionShape;
import dev.weft.serialization.host.Flattener;
import dev.weft.serialization.host.HostClasses;
import dev.weft.serialization.host.ObjectStates;
import dev.weft.serialization.host.ReachableCode;
import dev.weft.serialization.host.StaticField;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Hashes what decides the results of a Java loop: its items, its functions with all that they capture, the code that they
 * can reach, and the application's static fields that this reads. The same work has the same hash in any JVM.
 */
final class ClosureHasher {
    /** What a walk is hashing, which decides what becomes of an object that has no hash. */
    private enum Role {
        ITEM,
        CAPTURED,
        /** Often a library's service, which the loop's version has to stand for. */
        STATIC
    }

    /** Of each key of a hash table, by which its entries get an order. */
    private static final int OBJECTS_COMPARED = 64;

    private static final int OBJECTS_SAMPLED = 1_000;

    private final Wire wire;
    private final Class<?> home;
    private final UnaryOperator<Object> standIns;
    private final ReachableCode code;
    private final ObjectStates states;

    /** @param home the class in which the body is written */
    ClosureHasher(Wire wire, Class<?> home, UnaryOperator<Object> standIns) {
        this.wire = wire;
        this.home = home;
        this.standIns = standIns;
        this.code = new ReachableCode(List.of(home));
        this.states = new ObjectStates(code, home);
    }

    /** @throws ScriptError if two loops with other results could have the same hash */
    Digest hash(List<?> items, List<?> functions) {
        // Objects bring code within reach, and that may read more of the objects. A sample usually finds all the code.
        new Walk(OBJECTS_SAMPLED).add(functions, Role.CAPTURED);
        new Walk(OBJECTS_SAMPLED).add(items, Role.ITEM);
        while (true) {
            int methods = code.methods().size();
            states.forgetFields();
            Walk walk = new Walk(Integer.MAX_VALUE);
            walk.add(items, Role.ITEM);
            walk.add(functions, Role.CAPTURED);
            for (Field field : code.statics()) {
                if (isApplications(field.getDeclaringClass()) || code.isSetting(field)) {
                    walk.add(StaticField.read(field), Role.STATIC);
                }
            }
            if (code.methods().size() == methods) {
                code.methods().forEach((name, hash) -> walk.hash.putString(name).putLong(hash));
                return Digester.digest(walk.hash);
            }
        }
    }

    /** Rather than a library's. */
    private boolean isApplications(Class<?> type) {
        return Objects.equals(
                type.getProtectionDomain().getCodeSource(),
                home.getProtectionDomain().getCodeSource());
    }

    /** It does not recurse, and numbers the objects so that sharing counts and cycles end. */
    private final class Walk {
        private record Level(Object owner, Iterator<?> members) {}

        final HashStream128 hash = Hashing.xxh3_128().hashStream();
        private final Map<Object, Integer> numbers = new IdentityHashMap<>();
        private final Deque<Level> path = new ArrayDeque<>();
        private final int mostObjects;

        Walk(int mostObjects) {
            this.mostObjects = mostObjects;
        }

        void add(@Nullable Object root, Role role) {
            visit(root, role);
            while (!path.isEmpty() && numbers.size() < mostObjects) {
                Iterator<?> members = path.element().members;
                if (members.hasNext()) {
                    visit(members.next(), role);
                } else {
                    path.pop();
                }
            }
        }

        private void visit(@Nullable Object value, Role role) {
            if (value == null || value instanceof String || Flattener.BOXES.contains(value.getClass())) {
                hash.putString(value == null ? "" : value.getClass().getName());
                putLeaf(value);
                return;
            }
            Integer earlier = numbers.putIfAbsent(value, numbers.size());
            if (earlier != null) {
                hash.putString("#").putInt(earlier);
                return;
            }
            Object content = standIns.apply(value);
            Class<?> type = content.getClass();
            if (content instanceof Value dml) {
                hash.putString("$").putString(wire.digest(dml).toString());
            } else if (type.isArray() && !(content instanceof Object[])) {
                Digester.putPrimitives(hash.putString(type.getName()), content);
            } else if (isLeftOut(content, role)) {
                hash.putString("?");
            } else {
                descend(content, role);
            }
        }

        private void putLeaf(@Nullable Object value) {
            if (value instanceof Double || value instanceof Float) {
                hash.putDouble(((Number) value).doubleValue());
            } else if (value instanceof Number number) {
                hash.putLong(number.longValue());
            } else {
                hash.putString(String.valueOf(value));
            }
        }

        private boolean isLeftOut(Object value, Role role) {
            Class<?> type = value.getClass();
            boolean service = role == Role.STATIC
                    && !HostClasses.isJdks(type)
                    && !isApplications(type)
                    && !(type.isArray() || type.isRecord() || value instanceof Enum || isCollection(value));
            return service || (role != Role.ITEM && states.isChannel(value) && !isApplications(type));
        }

        private void descend(Object value, Role role) {
            List<@Nullable Object> state = states.of(value);
            if (state == null && role != Role.STATIC) {
                throw refusal(value, role);
            }
            List<@Nullable Object> members = state != null ? state : new ArrayList<>();
            if (value instanceof Object[] array) {
                members.addAll(Arrays.asList(array));
            } else if (isCollection(value)) {
                members.addAll(contents(value, role));
            }
            hash.putString("(").putInt(members.size());
            path.push(new Level(value, members.iterator()));
        }

        /** The order of a hash table differs between JVMs, so it is sorted. Keys that tie can only spoil a match. */
        private List<@Nullable Object> contents(Object collection, Role role) {
            Collection<?> keys = collection instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) collection;
            if (!(keys instanceof Set)
                    || keys instanceof CopyOnWriteArraySet
                    || keys.spliterator().hasCharacteristics(Spliterator.ORDERED)) {
                return CollectionShape.contents(collection);
            }
            if (mostObjects == OBJECTS_COMPARED) {
                return List.of(keys.size());
            }
            record Ranked(long rank, List<@Nullable Object> entry) {}
            List<@Nullable Object> contents = CollectionShape.contents(collection);
            int width = collection instanceof Map ? 2 : 1;
            List<Ranked> entries = new ArrayList<>();
            for (int i = 0; i < contents.size(); i += width) {
                Walk key = new Walk(OBJECTS_COMPARED);
                key.add(contents.get(i), role);
                entries.add(new Ranked(key.hash.getAsLong(), contents.subList(i, i + width)));
            }
            entries.sort(Comparator.comparingLong(Ranked::rank));
            List<@Nullable Object> sorted = new ArrayList<>(contents.size());
            entries.forEach(ranked -> sorted.addAll(ranked.entry));
            return sorted;
        }

        private ScriptError refusal(Object value, Role role) {
            String holder = path.stream()
                    .map(Level::owner)
                    .filter(owner -> isApplications(owner.getClass()))
                    .findFirst()
                    .map(owner -> ", held by " + Flattener.describe(owner) + ",")
                    .orElse("");
            String remedy = value.getClass().isHidden()
                    ? "declare it as one of Body's interfaces, or as another that extends Serializable"
                    : role == Role.ITEM
                            ? "loop over what tells the items apart, such as their names"
                            : "make it with withState";
            return new ScriptError(
                    "a checkpoint cannot hash " + Flattener.describe(value) + holder
                            + (role == Role.ITEM ? " among the loop's items" : " that the loop captures")
                            + ", and so could take other work for this loop's",
                    remedy + "; or keep it in a transient field, and change the checkpoint's version with it");
        }
    }

    private static boolean isCollection(Object value) {
        return value instanceof Collection || value instanceof Map;
    }
}
