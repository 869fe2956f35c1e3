package dev.weft.serialization.host;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A host's objects as plain data. Each node follows those that it refers to, and the last is the root. A node is a
 * {@link Element}, or something that needs no declaration; a <em>member</em> is a {@link Ref}, a box, a string or null.
 */
public record HostGraph(List<Named> classes, List<@Nullable Object> nodes) {
    /** @param shape a record's components, else empty */
    record Named(String name, String shape) {
        static Named of(Class<?> type) {
            return new Named(type.getName(), type.isRecord() ? Arrays.toString(type.getRecordComponents()) : "");
        }
    }

    public sealed interface Element {}

    record Ref(int node) implements Element {}

    /** Something large, which is one of the loop's inputs. */
    public record Detached(int input) implements Element {}

    record Instance(int type, List<@Nullable Object> members) implements Element {}

    record Constant(int type, String name) implements Element {}

    record ObjectArray(int type, List<@Nullable Object> members) implements Element {}

    record Library(LibraryType type, @Nullable Object member) implements Element {}

    /** A list, a set or a map, as its {@link CollectionShape} and its contents. */
    record Container(
            CollectionType type,
            CollectionShape.Wrapper wrapper,
            @Nullable Object parameter,
            List<@Nullable Object> members)
            implements Element {}

    /** As a {@link java.lang.invoke.SerializedLambda} has it. */
    record Lambda(
            int capturingClass,
            Method implemented,
            int implementationKind,
            Method implementation,
            String instantiatedType,
            List<@Nullable Object> members)
            implements Element {}

    record Method(String owner, String name, String signature) {}
}
