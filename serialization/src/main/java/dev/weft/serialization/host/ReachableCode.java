package dev.weft.serialization.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/**
 * The application's methods that a loop may run, by rapid type analysis: a virtual call reaches that method in every class
 * of which there may be an instance. Where reflection is in reach, so is all of each class that the code names.
 */
public final class ReachableCode {
    /** What loops run on and log through. A worker has its own, and it is not followed. */
    private static final List<String> PLATFORM = List.of(
            "dev.weft.",
            "org.slf4j.",
            "org.apache.logging.",
            "org.apache.commons.logging.",
            "ch.qos.logback.",
            "org.apache.pekko.",
            "com.typesafe.config.",
            "org.apache.spark.",
            "org.apache.hadoop.");

    private static final Pattern REFLECTION = Pattern.compile(
            "java/lang/reflect/(Field|Method|Constructor)\\..*|java/lang/Class\\.(forName|newInstance)"
                    + "|java/lang/ClassLoader\\.loadClass|java/lang/invoke/MethodHandles.*|java/util/ServiceLoader\\..*");
    private static final Pattern CLASS_NAME = Pattern.compile("[\\p{L}\\p{N}_$.]+");

    private record Name(String text, Class<?> user) {}

    private final Set<Class<?>> roots;
    private final Map<Class<?>, Optional<ClassFile>> files = new HashMap<>();
    private final Set<Class<?>> classes = new LinkedHashSet<>();
    private final Set<Class<?>> instantiated = new HashSet<>();
    private final Set<Class<?>> whole = new HashSet<>();
    private final Map<String, Long> methods = new TreeMap<>();
    private final Set<String> virtualCalls = new HashSet<>();

    /** The classes with instances that declare each method which nothing calls yet. */
    private final Map<String, List<Class<?>>> uncalled = new HashMap<>();

    private final Map<String, Set<String>> calledNames = new HashMap<>();
    private final Set<String> fieldsRead = new HashSet<>();
    private final Set<Field> staticsRead = new HashSet<>();
    private final Set<Field> staticsWritten = new HashSet<>();
    private final List<Name> names = new ArrayList<>();
    private final Deque<Runnable> pending = new ArrayDeque<>();
    private boolean reflects;

    /** @param roots classes that are the application's, whatever their package */
    public ReachableCode(Collection<Class<?>> roots) {
        this.roots = roots.stream().map(Class::getNestHost).collect(Collectors.toSet());
    }

    public static boolean isPlatforms(String className) {
        return PLATFORM.stream().anyMatch(className::startsWith);
    }

    private boolean isFollowed(Class<?> type) {
        return !HostClasses.isJdks(type) && (!isPlatforms(type.getName()) || roots.contains(type.getNestHost()));
    }

    public void addInstance(Class<?> type) {
        instantiate(type);
        settle();
    }

    /** @param user the class in which the handle's names have their meaning */
    public void add(Handle method, Class<?> user) {
        use(method, user, false);
        settle();
    }

    /** The application's classes that have any part in it. */
    public Set<Class<?>> classes() {
        return classes;
    }

    /** The hash of each method's code, in a fixed order. */
    public Map<String, Long> methods() {
        return methods;
    }

    /** The names of the methods that the code calls on variables of exactly this class. */
    Set<String> callsOn(Class<?> type) {
        return calledNames.getOrDefault(type.getName().replace('.', '/'), Set.of());
    }

    boolean mayRead(Field field) {
        return reflects || fieldsRead.contains(field.getName()) || file(field.getDeclaringClass()) == null;
    }

    /** The static fields that it reads, in a fixed order, but for those that are {@code transient}. */
    public List<Field> statics() {
        return staticsRead.stream()
                .filter(field -> !field.isSynthetic() && !Modifier.isTransient(field.getModifiers()))
                .sorted(Comparator.comparing(Field::toString))
                .toList();
    }

    /** Whether a static field is a plain value that only other code than this may assign, as a main method does. */
    public boolean isSetting(Field field) {
        Class<?> type = field.getType();
        return (field.getModifiers() & (Modifier.FINAL | Modifier.VOLATILE)) == 0
                && !staticsWritten.contains(field)
                && (type.isEnum() || type.isPrimitive() || type == String.class || Flattener.BOXES.contains(type));
    }

    /** Null if it is not the application's, or its loader does not show its file. */
    @Nullable
    ClassFile file(Class<?> type) {
        return files.computeIfAbsent(
                        type,
                        unused -> Optional.ofNullable(
                                        isFollowed(type)
                                                ? ClassVersions.readClass(type.getClassLoader(), type.getName())
                                                : null)
                                .map(ClassFile::parse))
                .orElse(null);
    }

    private void settle() {
        while (!pending.isEmpty() || (reflects && !names.isEmpty())) {
            if (pending.isEmpty()) {
                reflect(names.remove(names.size() - 1));
            } else {
                pending.remove().run();
            }
        }
    }

    private void reach(Class<?> type, String signature) {
        ClassFile file = file(type);
        if (isFollowed(type) && classes.add(type)) {
            supertypes(type).forEach(each -> reach(each, "<clinit>()V"));
        }
        ClassFile.Code code = file == null ? null : file.methods().get(signature);
        if (code != null && methods.put(type.getName() + "." + signature, code.hash()) == null) {
            pending.add(() -> code.uses().forEach(used -> use(used, type, signature.startsWith("<clinit>"))));
            code.names().forEach(text -> names.add(new Name(text, type)));
        }
    }

    private void use(Handle used, Class<?> user, boolean initialising) {
        int kind = used.getTag();
        String signature = used.getName() + used.getDesc();
        if (kind == Opcodes.H_GETFIELD) {
            fieldsRead.add(used.getName());
        } else if (kind >= Opcodes.H_INVOKEVIRTUAL) {
            calledNames
                    .computeIfAbsent(used.getOwner(), unused -> new HashSet<>())
                    .add(used.getName());
            reflects |=
                    REFLECTION.matcher(used.getOwner() + "." + used.getName()).matches();
        }
        if ((kind == Opcodes.H_INVOKEVIRTUAL || kind == Opcodes.H_INVOKEINTERFACE) && virtualCalls.add(signature)) {
            uncalled.getOrDefault(signature, List.of()).forEach(type -> reach(type, signature));
        }
        Class<?> owner = load(used.getOwner().replace('/', '.'), user);
        if (owner == null || !isFollowed(owner)) {
            return;
        }
        if (used.getName().equals("<init>")) {
            instantiate(owner);
            reach(owner, signature);
            return;
        }
        for (Class<?> type : supertypes(owner)) {
            reach(type, signature);
            if (kind == Opcodes.H_GETSTATIC || (kind == Opcodes.H_PUTSTATIC && !initialising)) {
                staticField(type, used.getName())
                        .ifPresent((kind == Opcodes.H_GETSTATIC ? staticsRead : staticsWritten)::add);
            }
        }
    }

    private void instantiate(Class<?> type) {
        if (type.isArray() || !instantiated.add(type) || !isFollowed(type)) {
            return;
        }
        names.add(new Name(type.getName(), type));
        Set<Class<?>> supertypes = supertypes(type);
        // Code that is not followed may call whatever it declares.
        Set<String> callbacks = supertypes.stream()
                .filter(each -> !isFollowed(each))
                .flatMap(each -> Arrays.stream(each.getDeclaredMethods()))
                .map(Method::getName)
                .collect(Collectors.toSet());
        for (Class<?> each : supertypes) {
            reach(each, "<clinit>()V");
            for (String signature : signatures(each)) {
                if (virtualCalls.contains(signature)
                        || callbacks.contains(signature.substring(0, signature.indexOf('(')))) {
                    reach(each, signature);
                } else {
                    uncalled.computeIfAbsent(signature, unused -> new ArrayList<>())
                            .add(each);
                }
            }
        }
    }

    private void reflect(Name name) {
        Class<?> type = CLASS_NAME.matcher(name.text).matches() ? load(name.text, name.user) : null;
        if (type == null || !whole.add(type)) {
            return;
        }
        instantiate(type);
        supertypes(type).forEach(each -> signatures(each).forEach(signature -> reach(each, signature)));
        for (byte[] providers : ClassVersions.readAll(name.user.getClassLoader(), "META-INF/services/" + name.text)) {
            new String(providers, UTF_8)
                    .lines()
                    .forEach(line ->
                            names.add(new Name(line.replaceFirst("#.*", "").strip(), name.user)));
        }
    }

    private Set<String> signatures(Class<?> type) {
        ClassFile file = file(type);
        return file == null ? Set.of() : file.methods().keySet();
    }

    private Optional<Field> staticField(Class<?> type, String name) {
        try {
            return isFollowed(type) ? Optional.of(type.getDeclaredField(name)) : Optional.empty();
        } catch (NoSuchFieldException | LinkageError notHere) {
            return Optional.empty();
        }
    }

    /** Null if there is no such class, as with a library's optional dependencies. */
    private static @Nullable Class<?> load(String name, Class<?> user) {
        try {
            return Class.forName(name, false, user.getClassLoader());
        } catch (ClassNotFoundException | LinkageError absent) {
            return null;
        }
    }

    /** The class itself too. */
    static Set<Class<?>> supertypes(Class<?> type) {
        Set<Class<?>> all = new LinkedHashSet<>(List.of(type));
        if (!type.equals(Object.class)) {
            all.addAll(supertypes(Objects.requireNonNullElse(type.getSuperclass(), Object.class)));
        }
        for (Class<?> implemented : type.getInterfaces()) {
            all.addAll(supertypes(implemented));
        }
        return all;
    }
}
