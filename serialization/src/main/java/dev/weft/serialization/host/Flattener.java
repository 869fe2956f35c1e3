package dev.weft.serialization.host;

import dev.weft.data.Value;
import dev.weft.runtime.ScriptError;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes one {@link HostGraph}. It takes apart only what can be rebuilt through a constructor that is meant for it, so
 * records but no other classes. An object that is reached twice stays one object.
 */
public final class Flattener {
    /** Decides what travels apart from the graph. */
    public interface Detacher {
        Detacher NONE = value -> null;

        HostGraph.@Nullable Detached detach(Object value);
    }

    private static final int DEEPEST = 10_000;
    private static final int LONGEST_REPEATED_TEXT = 32;
    private static final int NODE_BYTES = 48;
    private static final int MEMBER_BYTES = 24;
    private static final HostGraph.Ref UNFINISHED = new HostGraph.Ref(-1);
    public static final Set<Class<?>> BOXES = Set.of(
            Boolean.class,
            Byte.class,
            Character.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class);

    private final Closure closure;
    private final Detacher detacher;
    private final Entrances entrances;
    private final Map<Class<?>, Integer> classes = new LinkedHashMap<>();
    private final Map<Class<?>, Method[]> accessors = new HashMap<>();
    private final Map<Object, HostGraph.Ref> seen = new IdentityHashMap<>();
    private final List<@Nullable Object> nodes = new ArrayList<>();
    private final Deque<Object> path = new ArrayDeque<>();
    private long bytes;

    /** @param entrances is told of the code that the other JVM needs */
    public Flattener(Closure closure, Detacher detacher, Entrances entrances) {
        this.closure = closure;
        this.detacher = detacher;
        this.entrances = entrances;
    }

    /** @throws ScriptError if it reaches something that cannot travel */
    public HostGraph flatten(Object root) {
        Object last = member(root, Object.class);
        nodes.add(last);
        return new HostGraph(classes.keySet().stream().map(HostGraph.Named::of).toList(), nodes);
    }

    /** Roughly the memory that the graph holds. */
    public long bytes() {
        return bytes;
    }

    private @Nullable Object member(@Nullable Object value, Class<?> heldAs) {
        bytes += MEMBER_BYTES;
        if (value == null
                || BOXES.contains(value.getClass())
                || (value instanceof String text && text.length() <= LONGEST_REPEATED_TEXT)) {
            return value;
        }
        CollectionShape shape = heldAs == Object.class ? null : shapeOf(value);
        if (shape != null && !heldAs.isAssignableFrom(shape.type().arrivesAs())) {
            throw refusal(
                    value,
                    "it would arrive as a " + shape.type().arrivesAs().getName() + ", which is no " + heldAs.getName(),
                    "declare the variable as a List, a Set or a Map");
        }
        HostGraph.Ref ref = seen.putIfAbsent(value, UNFINISHED);
        if (UNFINISHED.equals(ref) || path.size() == DEEPEST) {
            throw refusal(
                    value,
                    ref != null ? "it contains itself" : "it lies more than " + DEEPEST + " levels deep",
                    "keep the objects in a list, and link them by their positions");
        }
        if (ref == null) {
            Object node = detacher.detach(value);
            node = node != null ? node : node(closure.standIn(value));
            ref = new HostGraph.Ref(nodes.size());
            nodes.add(node);
            seen.put(value, ref);
        }
        return ref;
    }

    private static @Nullable CollectionShape shapeOf(Object value) {
        return value instanceof Record || value instanceof Enum ? null : CollectionShape.of(value);
    }

    private Object node(Object value) {
        Class<?> type = value.getClass();
        bytes += NODE_BYTES + leafBytes(value);
        if (value instanceof String
                || value instanceof Value
                || value instanceof Throwable
                || (type.isArray() && type.getComponentType().isPrimitive())) {
            return value;
        }
        if (value instanceof Enum<?> constant) {
            return new HostGraph.Constant(number(constant.getDeclaringClass()), constant.name());
        }
        if (value instanceof Object[] array) {
            return new HostGraph.ObjectArray(
                    number(type), members(value, Arrays.asList(array), i -> type.getComponentType()));
        }
        CollectionShape shape = shapeOf(value);
        if (shape != null) {
            return new HostGraph.Container(
                    shape.type(),
                    shape.wrapper(),
                    onlyMember(value, shape.parameter()),
                    members(value, CollectionShape.contents(value), i -> Object.class));
        }
        LibraryType library = type.isRecord() ? null : LibraryType.of(value);
        if (library != null) {
            return new HostGraph.Library(library, onlyMember(value, LibraryType.memberOf(value)));
        }
        try {
            if (type.isRecord()) {
                return instance(value);
            }
            if (type.isHidden()) {
                return lambda(value);
            }
        } catch (InaccessibleObjectException e) {
            throw refusal(value, "its module does not open it to Weft", "open its package, or use one of your own");
        } catch (ReflectiveOperationException e) {
            throw refusal(value, "reading it failed with " + e.getCause(), "let its accessors return its components");
        }
        if (CollectionShape.isListSetOrMap(value)) {
            throw refusal(
                    value,
                    "a copy might not behave as it does, or as what it wraps",
                    "copy it into one of the JDK's own, such as an ArrayList, a LinkedHashMap or a TreeMap with a comparator");
        }
        throw refusal(
                value,
                "it is no record, enum, lambda, array, list, set, map, string, number or DmlValue",
                "use a record, or make it on the worker with withState; a lambda that names a field or an instance method "
                        + "captures `this`, so copy what it needs to local variables");
    }

    public static long leafBytes(Object value) {
        if (value.getClass().isArray()) {
            return (long) Array.getLength(value) * (value instanceof byte[] ? 1 : Double.BYTES);
        }
        return value instanceof Value dml ? dml.bytes() : value instanceof String text ? text.length() : 0;
    }

    private HostGraph.Instance instance(Object record) throws ReflectiveOperationException {
        Method[] methods = accessors.computeIfAbsent(record.getClass(), type -> {
            Method[] found = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toArray(Method[]::new);
            Method.setAccessible(found, true);
            return found;
        });
        List<@Nullable Object> components = new ArrayList<>(methods.length);
        for (Method accessor : methods) {
            components.add(accessor.invoke(record));
        }
        return new HostGraph.Instance(
                number(record.getClass()), members(record, components, i -> methods[i].getReturnType()));
    }

    private HostGraph.Lambda lambda(Object lambda) throws ReflectiveOperationException {
        Class<?> type = lambda.getClass();
        if (!(lambda instanceof Serializable)) {
            throw refusal(
                    lambda,
                    "it is not Serializable, so it cannot describe itself",
                    "declare it as one of Body's interfaces, or as another that extends Serializable");
        }
        SerializedLambda found = Lambdas.describe(lambda);
        Class<?> writtenIn = Class.forName(found.getCapturingClass().replace('/', '.'), false, type.getClassLoader());
        if (!closure.isOwn(writtenIn)) {
            entrances.methods.put(Lambdas.method(found), writtenIn);
        }
        // It has one field for each, in order.
        Field[] fields = type.getDeclaredFields();
        return new HostGraph.Lambda(
                number(writtenIn),
                new HostGraph.Method(
                        found.getFunctionalInterfaceClass(),
                        found.getFunctionalInterfaceMethodName(),
                        found.getFunctionalInterfaceMethodSignature()),
                found.getImplMethodKind(),
                new HostGraph.Method(found.getImplClass(), found.getImplMethodName(), found.getImplMethodSignature()),
                found.getInstantiatedMethodType(),
                members(lambda, Lambdas.captured(found), i -> fields[i].getType()));
    }

    private List<@Nullable Object> members(
            Object owner, List<? extends @Nullable Object> values, IntFunction<Class<?>> heldAs) {
        path.push(owner);
        List<@Nullable Object> members = new ArrayList<>(values.size());
        for (Object value : values) {
            members.add(member(value, heldAs.apply(members.size())));
        }
        path.pop();
        return members;
    }

    private @Nullable Object onlyMember(Object owner, @Nullable Object value) {
        return value == null
                ? null
                : members(owner, List.of(value), i -> Object.class).get(0);
    }

    private int number(Class<?> type) {
        return classes.computeIfAbsent(type, unused -> {
            if ((type.isRecord() || type.isEnum()) && !closure.isOwn(type)) {
                entrances.classes.add(type);
            }
            return classes.size();
        });
    }

    private ScriptError refusal(Object value, String reason, String remedy) {
        String holder = path.stream()
                .filter(owner -> owner instanceof Record || owner.getClass().isHidden())
                .filter(owner -> !closure.isOwn(owner.getClass()))
                .findFirst()
                .map(owner -> ", held by " + describe(owner) + ",")
                .orElse("");
        return new ScriptError(describe(value) + holder + " cannot leave this JVM: " + reason, remedy);
    }

    public static String describe(Object value) {
        Class<?> type = value.getClass();
        return type.isHidden() ? "a lambda in " + type.getNestHost().getName() : "a " + type.getName();
    }
}
