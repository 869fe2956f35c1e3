package dev.weft.serialization.host;

import java.io.Externalizable;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.Writer;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;

/** Takes a host's objects apart for a {@code ClosureHasher}. Unlike one that travels, such an object need not be made again. */
public final class ObjectStates {
    /** Ways to other threads and to the world outside. Their state is not the loop's input, and differs in every run. */
    private static final List<Class<?>> CHANNELS = List.of(
            Executor.class,
            Thread.class,
            ClassLoader.class,
            Lock.class,
            ReadWriteLock.class,
            CountDownLatch.class,
            CyclicBarrier.class,
            Phaser.class,
            Semaphore.class,
            OutputStream.class,
            Writer.class,
            System.Logger.class);

    /** The same, from modules and libraries that a JVM may lack. */
    private static final Set<String> NAMED_CHANNELS = Set.of(
            "java.util.logging.Logger",
            "java.net.http.HttpClient",
            "java.sql.Connection",
            "javax.sql.DataSource",
            "org.slf4j.Logger",
            "org.apache.logging.log4j.Logger",
            "org.apache.commons.logging.Log",
            "io.micrometer.core.instrument.Meter",
            "io.micrometer.core.instrument.MeterRegistry");

    private static final Pattern COUNTING = Pattern.compile("<init>|(?i).*(increment|decrement|add).*");

    private final ReachableCode code;
    private final Class<?> home;
    private final Map<Class<?>, Optional<List<Field>>> fields = new HashMap<>();
    private final Map<Class<?>, Boolean> channels = new HashMap<>();
    private final Set<Handle> lambdas = new HashSet<>();

    /** @param home the class in which the body is written */
    public ObjectStates(ReachableCode code, Class<?> home) {
        this.code = code;
        this.home = home;
    }

    /** For when more code has come within reach. */
    public void forgetFields() {
        fields.clear();
        channels.clear();
    }

    /** Whether the body only reports or reaches out through it. */
    public boolean isChannel(Object value) {
        return channels.computeIfAbsent(
                value.getClass(),
                type -> isCounter(type)
                        || ReachableCode.supertypes(type).stream()
                                .anyMatch(each -> CHANNELS.contains(each) || NAMED_CHANNELS.contains(each.getName())));
    }

    /** An atomic number counts as an input, unless the code does nothing with its kind but add to it. */
    private boolean isCounter(Class<?> type) {
        Set<String> calls = code.callsOn(type);
        return type.getPackageName().equals("java.util.concurrent.atomic")
                && calls.stream().anyMatch(name -> !name.equals("<init>"))
                && calls.stream().allMatch(COUNTING.asMatchPredicate())
                && code.callsOn(Number.class).isEmpty();
    }

    /**
     * What tells the object from others, apart from the contents of an array or a collection, in a list that the caller may
     * add to. Null if some of that is hidden.
     */
    public @Nullable List<@Nullable Object> of(Object value) {
        Class<?> type = value.getClass();
        try {
            if (value instanceof SerializedLambda lambda) {
                return lambda(Lambdas.method(lambda), home, Lambdas.captured(lambda));
            }
            if (type.isHidden() && !HostClasses.isJdks(type)) {
                return lambda(value);
            }
            List<@Nullable Object> state = HostClasses.isJdks(type) || type.isArray() ? ofJdks(value) : ofHosts(value);
            if (state != null) {
                state.add(nameOf(type));
                addBehaviour(value, state);
            }
            return state;
        } catch (ReflectiveOperationException | LinkageError hidden) {
            return null;
        }
    }

    private static void addBehaviour(Object value, List<@Nullable Object> state) {
        CollectionShape shape = CollectionShape.of(value);
        if (shape != null) {
            Collections.addAll(state, shape.type().name(), shape.parameter());
        } else if (value instanceof Enum<?> constant) {
            state.add(constant.name());
        }
    }

    /** The name of a lambda's class differs in every run. */
    private static String nameOf(Class<?> type) {
        return type.isHidden() ? type.getName().replaceFirst("\\$\\$Lambda.*", "") : type.getName();
    }

    private @Nullable List<@Nullable Object> lambda(Object lambda) throws ReflectiveOperationException {
        Class<?> type = lambda.getClass();
        Class<?> writtenIn = Class.forName(nameOf(type), false, type.getClassLoader());
        if (lambda instanceof Serializable) {
            SerializedLambda described = Lambdas.describe(lambda);
            return lambda(Lambdas.method(described), writtenIn, Lambdas.captured(described));
        }
        // Any other does not tell its method, which is certain only if its class has no second lambda of its type.
        List<Field> captured = List.of(type.getDeclaredFields());
        String descriptor = MethodType.methodType(
                        type.getInterfaces()[0],
                        captured.stream().map(Field::getType).toArray(Class<?>[]::new))
                .toMethodDescriptorString();
        ClassFile file = code.file(writtenIn);
        Set<Handle> methods = file == null ? Set.of() : file.lambdas().getOrDefault(descriptor, Set.of());
        return methods.size() == 1 && captured.stream().allMatch(Field::trySetAccessible)
                ? lambda(methods.iterator().next(), writtenIn, read(captured, lambda))
                : null;
    }

    private List<@Nullable Object> lambda(Handle method, Class<?> writtenIn, List<@Nullable Object> captured) {
        if (lambdas.add(method)) {
            code.add(method, writtenIn);
        }
        List<@Nullable Object> state = new ArrayList<>(captured);
        Collections.addAll(state, method.getOwner(), method.getName(), method.getDesc());
        return state;
    }

    private @Nullable List<@Nullable Object> ofHosts(Object value) throws IllegalAccessException {
        Optional<List<Field>> read = fields.computeIfAbsent(value.getClass(), this::fieldsRead);
        return read.isEmpty() ? null : read(read.get(), value);
    }

    /** Empty if one of them is closed. */
    private Optional<List<Field>> fieldsRead(Class<?> type) {
        code.addInstance(type);
        boolean storesTransients = writesItself(type);
        List<Field> read = new ArrayList<>();
        for (Class<?> layer = type; layer != null; layer = layer.getSuperclass()) {
            boolean shownOtherwise = HostClasses.isJdks(layer)
                    && (layer == Enum.class
                            || Collection.class.isAssignableFrom(layer)
                            || Map.class.isAssignableFrom(layer));
            Arrays.stream(shownOtherwise ? new Field[0] : layer.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .filter(field -> storesTransients || !Modifier.isTransient(field.getModifiers()))
                    .filter(field -> type.isRecord() || code.mayRead(field))
                    .sorted(Comparator.comparing(Field::getName))
                    .forEach(read::add);
        }
        return read.stream().allMatch(Field::trySetAccessible) ? Optional.of(read) : Optional.empty();
    }

    /** Such a class may keep its very data in transient fields. */
    private static boolean writesItself(Class<?> type) {
        return ReachableCode.supertypes(type).stream()
                .anyMatch(each -> each == Externalizable.class
                        || Arrays.stream(each.getDeclaredMethods())
                                .anyMatch(method -> method.getName().matches("write(Object|Replace)")));
    }

    private static List<@Nullable Object> read(List<Field> fields, Object owner) throws IllegalAccessException {
        List<@Nullable Object> values = new ArrayList<>();
        for (Field field : fields) {
            values.add(field.get(owner));
        }
        return values;
    }

    private @Nullable List<@Nullable Object> ofJdks(Object value) {
        if (value instanceof Object[] || value instanceof Enum || value.getClass() == Object.class) {
            return listOf();
        }
        if (value instanceof Collection || value instanceof Map) {
            // Only its serial form shows what a wrapper wraps, or a queue's comparator.
            SerialForm form = CollectionShape.of(value) == null ? SerialForm.of(value) : null;
            return form == null ? listOf() : new ArrayList<>(form.held());
        }
        if (value instanceof Class<?> type) {
            code.addInstance(type);
            return listOf(nameOf(type));
        }
        if (value instanceof Path path) {
            return listOf(path.toAbsolutePath().toString(), path.toString());
        }
        if (value instanceof Charset
                || value instanceof OptionalInt
                || value instanceof OptionalLong
                || value instanceof OptionalDouble) {
            return listOf(value.toString());
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return listOf(entry.getKey(), entry.getValue());
        }
        if (value instanceof DateTimeFormatter format) {
            return listOf(format.toString(), format.getLocale(), format.getZone(), format.getResolverStyle());
        }
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.limit()];
            buffer.get(0, bytes);
            return listOf(bytes, buffer.position(), buffer.order().toString());
        }
        if (LibraryType.of(value) != null) {
            return listOf(LibraryType.memberOf(value));
        }
        SerialForm form = value instanceof Serializable ? SerialForm.of(value) : null;
        return form == null ? null : listOf(form.bytes(), form.held());
    }

    private static List<@Nullable Object> listOf(@Nullable Object... members) {
        return new ArrayList<>(Arrays.asList(members));
    }
}
