package dev.weft.builtin;

import static java.util.Objects.requireNonNull;

import dev.weft.builtin.catalog.Builtins;
import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Folders;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.ThreadBudget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Calls built-ins with a context that keeps what they print and resolves paths in one folder. */
public final class EffectRecorder implements CallContext {
    private final List<String> printed = new ArrayList<>();
    private final Workspace workspace;
    private final Path folder;
    private Folders folders = Folders.ALL;

    public EffectRecorder(Path folder, int threads) {
        this.folder = folder;
        this.workspace = new Workspace(new ThreadBudget(threads));
    }

    /** Calls a built-in with names and values in turn. Plain Java values stand for scalars. */
    public Value call(String builtin, Object... namesAndValues) {
        List<String> names = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            names.add((String) namesAndValues[i]);
            values.add(valueOf(namesAndValues[i + 1]));
        }
        Span span = new Span(new Source("test.dml", builtin), 1, 1, builtin.length());
        return requireNonNull(Builtins.find(builtin))
                .implementation()
                .call(new Invocation(builtin, names, values, this, span));
    }

    public static Value valueOf(Object plain) {
        if (plain instanceof String text) {
            return new StringValue(text);
        }
        if (plain instanceof Boolean flag) {
            return BooleanValue.of(flag);
        }
        if (plain instanceof Double number) {
            return new DoubleValue(number);
        }
        return plain instanceof Number whole ? new IntValue(whole.longValue()) : (Value) plain;
    }

    public List<String> printed() {
        return printed;
    }

    @Override
    public Workspace workspace() {
        return workspace;
    }

    @Override
    public void print(String line) {
        printed.add(line);
    }

    @Override
    public long nextSeed() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path pathToRead(String path) {
        return folder.resolve(path);
    }

    @Override
    public void writeFile(String path, Consumer<Path> writer) {
        writer.accept(folder.resolve(path));
    }

    @Override
    public ListValue callFunction(String name, ListValue arguments, Span caller) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Value callHost(String name, List<Value> arguments) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Folders folders() {
        return folders;
    }

    public void grant(Folders only) {
        folders = only;
    }
}
