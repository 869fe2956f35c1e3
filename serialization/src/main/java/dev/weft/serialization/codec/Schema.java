package dev.weft.serialization.codec;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.weft.loop.remote.WireTypes;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The classes that may travel, each with its codec and number. It does not change once made.
 *
 * <p>The number is a hash of the class's name and, for a record, of its components' names. So neither the order of
 * declarations nor what else a JVM declares matters, and a record that has changed is refused rather than misread.
 */
public final class Schema implements WireTypes.Registry {
    /** The numbers below are for boxes and strings. */
    private static final int FIRST_NUMBER = 16;

    private static final String WEFT = "dev.weft.";

    /** Fits four bytes. */
    private static final int NUMBERS = (1 << 28) - 2 * FIRST_NUMBER;

    private static final int NULL_TAG = 0;
    /** A value starts with its class's number plus this. */
    private static final int FIRST_TAG = 2;

    record Entry(Class<?> type, int number, Codec<?> codec) {}

    private final Map<Class<?>, Entry> byType = new HashMap<>();
    private final Map<Integer, Entry> byNumber = new HashMap<>();

    /** Types whose codec serves every subclass that has none of its own. */
    private final List<Class<?>> families = new ArrayList<>();

    private final Set<Class<?>> visited = new HashSet<>();
    private final Map<Class<?>, String> formerNames = new HashMap<>();

    public Schema(List<WireTypes> declarations) {
        Basics.addTo(this);
        declarations.forEach(types -> types.declare(this));
    }

    <T> void add(Class<T> type, BiConsumer<Encoder, T> writer, Function<Decoder, T> reader) {
        add(type, new Codec<>(writer, reader));
    }

    /** With a number that is no hash. */
    <T> void add(Class<T> type, int number, BiConsumer<Encoder, T> writer, Function<Decoder, T> reader) {
        add(new Entry(type, number, new Codec<>(writer, reader)));
    }

    <T> void addFamily(Class<T> type, BiConsumer<Encoder, T> writer, Function<Decoder, T> reader) {
        add(type, writer, reader);
        families.add(type);
    }

    private void add(Class<?> type, Codec<?> codec) {
        List<String> components = new ArrayList<>();
        for (RecordComponent component : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
            components.add(component.getName());
        }
        add(type, components, codec);
    }

    /** A record's codec may write more than these components, if bytes with only these stay valid. */
    void add(Class<?> type, List<String> components, Codec<?> codec) {
        StringBuilder name = new StringBuilder(storedName(type));
        for (String component : components) {
            name.append(' ').append(component);
        }
        add(new Entry(type, FIRST_NUMBER + Math.floorMod(Hashing.xxh3_64().hashCharsToLong(name), NUMBERS), codec));
    }

    private void add(Entry entry) {
        Entry other = byNumber.put(entry.number, entry);
        if (other != null && other.type != entry.type) {
            throw new IllegalArgumentException(
                    entry.type.getName() + " and " + other.type.getName() + " hash alike; rename one");
        }
        byType.put(entry.type, entry);
    }

    /** Checkpoints hold these numbers, so a class must be free to move among the packages below {@code dev.weft.loop} or the like. */
    private String storedName(Class<?> type) {
        String name = type.getName();
        int area = name.startsWith(WEFT) ? name.indexOf('.', WEFT.length()) : -1;
        String inPackage = name.substring(name.lastIndexOf('.') + 1);
        for (Class<?> renamed : formerNames.keySet()) {
            if (type == renamed || name.startsWith(renamed.getName() + '$')) {
                inPackage = formerNames.get(renamed)
                        + name.substring(renamed.getName().length());
            }
        }
        return area < 0 ? name : name.substring(0, area + 1) + inPackage;
    }

    @Override
    public void formerly(Class<?> type, String name) {
        formerNames.put(type, name);
    }

    @Override
    public void plain(Class<?> type) {
        if (!type.isRecord() && !type.isEnum() && !type.isSealed() && !has(type)) {
            throw new IllegalArgumentException(type.getName() + " is not a record, an enum or a sealed interface");
        }
        visit(type);
    }

    @Override
    public <T, P> void converted(Class<T> type, Class<P> plain, Function<T, P> toPlain, Function<P, T> fromPlain) {
        add(type, (out, value) -> out.object(toPlain.apply(value)), in -> fromPlain.apply(in.object(plain)));
        if (type.isInterface()) {
            families.add(type);
        }
        plain(plain);
    }

    private void visit(Type named) {
        if (named instanceof ParameterizedType generic) {
            visit(generic.getRawType());
            Arrays.stream(generic.getActualTypeArguments()).forEach(this::visit);
        }
        if (!(named instanceof Class<?> type) || has(type) || !visited.add(type)) {
            return;
        }
        if (type.isEnum()) {
            add(type, Codec.ofEnum(type));
        } else if (type.isRecord()) {
            add(type, Codec.ofRecord(type));
            Arrays.stream(type.getRecordComponents()).forEach(component -> visit(component.getGenericType()));
        } else if (type.isSealed()) {
            Arrays.stream(type.getPermittedSubclasses()).forEach(this::visit);
        }
    }

    boolean has(Class<?> type) {
        return entryOf(type) != null;
    }

    /** Its own, or else its family's. */
    @Nullable
    Entry entryOf(Class<?> type) {
        Entry entry = byType.get(type);
        for (int i = 0; entry == null && i < families.size(); i++) {
            entry = families.get(i).isAssignableFrom(type) ? byType.get(families.get(i)) : null;
        }
        return entry;
    }

    void write(Encoder out, @Nullable Object value) {
        if (value == null) {
            out.count(NULL_TAG);
            return;
        }
        // An enum's constant that has a body is of a subclass.
        Class<?> type = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
        Entry entry = entryOf(type);
        if (entry == null) {
            throw new WireException("the class " + type.getName() + " may not be sent, as it is not registered");
        }
        out.count(FIRST_TAG + entry.number);
        entry.codec.write(out, value);
    }

    /** A message cannot name a class, so it can have none loaded that is not declared. */
    @Nullable
    Object read(Decoder in) {
        int tag = in.readVarInt(true);
        if (tag == NULL_TAG) {
            return null;
        }
        Entry entry = byNumber.get(tag - FIRST_TAG);
        if (entry == null) {
            throw new WireException("the message has an unregistered class, number " + (tag - FIRST_TAG));
        }
        return entry.codec.read(in);
    }
}
