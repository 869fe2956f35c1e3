package dev.weft.loop.remote;

import java.util.function.Function;

/**
 * The classes that one kind of loop sends between JVMs: its {@code LoopCode}, {@link LoopArguments} and {@code Part}s. Nothing
 * else is ever made from bytes. A class is known by its name, so two JVMs need to agree only on those that they exchange.
 *
 * <p>Primitives and their boxes and arrays, strings, lists, sets, maps, values, patches and spans need no declaration.
 */
public interface WireTypes {
    /** Takes declarations. */
    interface Registry {
        /** A record, an enum or a sealed interface, along with all such that its components and subtypes name. */
        void plain(Class<?> type);

        /** Any other class, or all that implement an interface, travelling as a plain one. */
        <T, P> void converted(Class<T> type, Class<P> plain, Function<T, P> toPlain, Function<P, T> fromPlain);

        /**
         * Keeps a class, and those nested in it, known by a former name, since checkpoints hold a hash of that. It comes
         * before the declarations that reach them.
         *
         * @param name the class's former name without its package, with a {@code $} if it was nested
         */
        void formerly(Class<?> type, String name);
    }

    void declare(Registry registry);
}
