package dev.weft.serialization;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.loop.Shipment;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.remote.Input;
import dev.weft.serialization.host.Closure;
import dev.weft.serialization.host.Entrances;
import dev.weft.serialization.host.Flattener;
import dev.weft.serialization.host.HostClasses;
import dev.weft.serialization.host.HostGraph;
import dev.weft.serialization.host.StaticField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the shipment of one {@link Closure}. What is large becomes an input, which a node can keep for later loops. */
final class ClosurePacker {
    private static final int LEAST_INPUT_BYTES = 1 << 14;
    private static final int ELEMENT_BYTES = 8;
    private static final int LEVELS_WEIGHED = 3;

    private final Wire wire;
    private final Closure closure;
    private final @Nullable List<?> items;
    private final Entrances entrances = new Entrances();
    private final List<Input> inputs = new ArrayList<>();
    private final List<ClosureArguments.Form> forms = new ArrayList<>();

    ClosurePacker(Wire wire, Closure closure, @Nullable List<?> items) {
        this.wire = wire;
        this.closure = closure;
        this.items = items;
    }

    Shipment pack(HostClasses classes) {
        byte[] graph = encode(closure, this::detach);
        boolean large = graph.length >= LEAST_INPUT_BYTES;
        if (large) {
            add("the body", asValue(graph), ClosureArguments.Form.GRAPH);
        }
        Applications.Application application = wire.applications.of(entrances);
        Map<StaticField, String> settings = new LinkedHashMap<>();
        for (StaticField field : application.settings()) {
            String value = field.valueIn(classes);
            if (value != null) {
                settings.put(field, value);
            }
        }
        return new Shipment(
                application.code(),
                new ClosureArguments(large ? null : graph, forms, settings),
                inputs,
                DriverFiles.NONE);
    }

    private byte[] encode(Object root, Flattener.Detacher detacher) {
        return wire.toBytes(new Flattener(closure, detacher, entrances).flatten(root));
    }

    @SuppressWarnings("ReferenceEquality")
    private HostGraph.@Nullable Detached detach(Object value) {
        if (value == items) {
            return add("the items", asValue(encode(value, Flattener.Detacher.NONE)), ClosureArguments.Form.ITEMS);
        }
        if (weigh(value, LEVELS_WEIGHED) < LEAST_INPUT_BYTES) {
            return null;
        }
        String name = "captured value " + (inputs.size() + 1);
        if (value instanceof Value dml) {
            return add(name, dml, ClosureArguments.Form.VALUE);
        }
        return value instanceof double[] numbers
                ? add(name, new DenseMatrix(numbers.length, 1, numbers), ClosureArguments.Form.NUMBERS)
                : add(name, asValue(encode(value, Flattener.Detacher.NONE)), ClosureArguments.Form.GRAPH);
    }

    /** Guesses the bytes of an array or a collection from its first element. */
    private static double weigh(@Nullable Object value, int levels) {
        Collection<?> elements = value instanceof Object[] array
                ? Arrays.asList(array)
                : value instanceof Map<?, ?> map ? map.values() : value instanceof Collection<?> all ? all : List.of();
        if (elements.isEmpty() || levels == 0) {
            return value == null ? 0 : (double) Flattener.leafBytes(value);
        }
        return elements.size() * (ELEMENT_BYTES + weigh(elements.iterator().next(), levels - 1));
    }

    private HostGraph.Detached add(String name, Value value, ClosureArguments.Form form) {
        inputs.add(new Input(name, value, null));
        forms.add(form);
        return new HostGraph.Detached(inputs.size() - 1);
    }

    private static Value asValue(byte[] message) {
        return new StringValue(new String(message, ISO_8859_1));
    }

    static byte[] asMessage(Value input) {
        return ((StringValue) input).text().getBytes(ISO_8859_1);
    }
}
