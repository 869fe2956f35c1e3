package dev.weft.serialization.host;

import static java.util.Objects.requireNonNull;

import dev.weft.runtime.ScriptError;
import dev.weft.serialization.codec.WireException;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes a host's objects from a {@link HostGraph}. Of the host's code it calls only the canonical constructors of records
 * and the compiler's factories of lambdas, and it does not recurse.
 */
public final class Reviver {
    private final HostClasses host;
    private final IntFunction<Object> inputs;
    private final Consumer<Object> onMade;
    private final List<Class<?>> classes = new ArrayList<>();
    private final Map<Class<?>, Constructor<?>> constructors = new HashMap<>();
    private final List<@Nullable Object> made = new ArrayList<>();

    private Reviver(HostClasses host, IntFunction<Object> inputs, Consumer<Object> onMade) {
        this.host = host;
        this.inputs = inputs;
        this.onMade = onMade;
    }

    /** For a graph with nothing detached. */
    public static Object revive(HostGraph graph, HostClasses host, Consumer<Object> onMade) {
        return revive(graph, host, onMade, input -> {
            throw WireException.corrupt("it refers to an input that it does not have");
        });
    }

    /** @throws ScriptError if this JVM lacks a class, or has another version of it */
    public static Object revive(
            HostGraph graph, HostClasses host, Consumer<Object> onMade, IntFunction<Object> inputs) {
        return new Reviver(host, inputs, onMade).run(graph);
    }

    private Object run(HostGraph graph) {
        graph.classes().forEach(named -> classes.add(host.find(named)));
        for (Object node : graph.nodes()) {
            try {
                Object value = make(node);
                made.add(value instanceof Closure.StandIn standIn ? standIn.original() : value);
            } catch (InvocationTargetException e) {
                if (e.getCause() instanceof NoClassDefFoundError missing) {
                    throw missing;
                }
                throw new ScriptError(
                        "making a copy of a record or a lambda failed with " + e.getCause(),
                        "let a record's constructor accept what its accessors return",
                        e.getCause());
            } catch (ReflectiveOperationException e) {
                throw WireException.corrupt("it describes what its classes cannot make: " + e);
            }
        }
        return requireNonNull(made.get(made.size() - 1));
    }

    private @Nullable Object make(@Nullable Object node) throws ReflectiveOperationException {
        if (node instanceof HostGraph.Ref ref) {
            return made.get(ref.node());
        }
        if (node instanceof HostGraph.Detached detached) {
            return inputs.apply(detached.input());
        }
        if (node instanceof HostGraph.Instance instance) {
            return constructor(classes.get(instance.type())).newInstance(members(instance.members()));
        }
        if (node instanceof HostGraph.Constant constant) {
            return constant(classes.get(constant.type()), constant.name());
        }
        if (node instanceof HostGraph.Lambda lambda) {
            return lambda(lambda);
        }
        if (node instanceof Throwable thrown) {
            return host.restore(thrown);
        }
        Object value = node;
        if (node instanceof HostGraph.ObjectArray array) {
            Object[] members = members(array.members());
            value = Array.newInstance(classes.get(array.type()).getComponentType(), members.length);
            System.arraycopy(members, 0, value, 0, members.length);
        } else if (node instanceof HostGraph.Library library) {
            value = library.type().build(member(library.member()));
        } else if (node instanceof HostGraph.Container container) {
            // The caller casts a result to its class; a body may add up what it iterates over.
            value = container
                    .type()
                    .build(
                            member(container.parameter()),
                            Arrays.asList(members(container.members())),
                            host.isCallers());
            if (container.wrapper() != CollectionShape.Wrapper.UNMODIFIABLE
                    || container.type() == CollectionType.ACCESS_ORDER_MAP) {
                onMade.accept(value);
            }
            return container.wrapper().wrap(value);
        }
        if (value != null) {
            onMade.accept(value);
        }
        return value;
    }

    private Object[] members(List<@Nullable Object> members) {
        return members.stream().<@Nullable Object>map(this::member).toArray();
    }

    private @Nullable Object member(@Nullable Object member) {
        return member instanceof HostGraph.Ref ref ? made.get(ref.node()) : member;
    }

    private Constructor<?> constructor(Class<?> type) throws NoSuchMethodException {
        Constructor<?> constructor = constructors.get(type);
        if (constructor == null) {
            if (!type.isRecord()) {
                throw WireException.corrupt("it has " + type.getName() + " in place of a record");
            }
            constructor = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            constructors.put(type, constructor);
        }
        return constructor;
    }

    private Object constant(Class<?> type, String name) {
        if (!type.isEnum()) {
            throw WireException.corrupt("it has " + type.getName() + " in place of an enum");
        }
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        throw host.otherVersion(type.getName());
    }

    private Object lambda(HostGraph.Lambda lambda) throws ReflectiveOperationException {
        Class<?> owner = classes.get(lambda.capturingClass());
        Method factory = owner.getDeclaredMethod("$deserializeLambda$", SerializedLambda.class);
        factory.setAccessible(true);
        HostGraph.Method implemented = lambda.implemented();
        HostGraph.Method implementation = lambda.implementation();
        return factory.invoke(
                null,
                new SerializedLambda(
                        owner,
                        implemented.owner(),
                        implemented.name(),
                        implemented.signature(),
                        lambda.implementationKind(),
                        implementation.owner(),
                        implementation.name(),
                        implementation.signature(),
                        lambda.instantiatedType(),
                        members(lambda.members())));
    }
}
