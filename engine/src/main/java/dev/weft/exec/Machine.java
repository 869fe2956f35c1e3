package dev.weft.exec;

import dev.weft.kernel.Workspace;
import dev.weft.program.UserFunction;
import java.util.IdentityHashMap;
import java.util.function.Supplier;

/** One worker's own copy of the program's executable blocks, made as they are needed, and its scratch buffers. */
final class Machine {
    final Run run;
    final Workspace workspace;

    /** The time of the operations within the one being timed, which is not its own. */
    long nestedNanos;

    private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

    Machine(Run run) {
        this.run = run;
        this.workspace = new Workspace(run.settings.threadBudget);
    }

    /** This machine's executable copy of an immutable piece of the program. */
    <T> T copyOf(Object original, Class<T> kind, Supplier<T> maker) {
        Object copy = copies.get(original);
        if (copy == null) {
            copy = maker.get();
            copies.put(original, copy);
        }
        return kind.cast(copy);
    }

    Callee callee(UserFunction function) {
        return copyOf(function, Callee.class, () -> new Callee(this, function));
    }
}
