package dev.weft.builtin;

import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.DataReader;
import dev.weft.io.file.DataPath;
import dev.weft.io.option.FileOptions;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the running script offers a built-in. Inside a {@code parfor}, it keeps effects in iteration order. */
public interface CallContext {
    Workspace workspace();

    /** Prints a line. */
    void print(String line);

    /** The next seed of the current iteration's random stream. */
    long nextSeed();

    /** Where to read the file or folder that the script names. Its sidecar is beside it. */
    Path pathToRead(String path);

    /** Lets {@code writer} write the file that the script names, and its sidecar, at a place of the context's choice. */
    void writeFile(String path, Consumer<Path> writer);

    /** The value in a file. A context may leave a matrix out of memory. */
    default Value read(DataPath source, FileOptions options) {
        return DataReader.read(source, options, workspace());
    }

    /** A matrix of zeros, if the context would rather not have it allocated; else null. */
    default @Nullable Matrix unallocatedZeros(int rows, int cols) {
        return null;
    }

    /** Calls the function that {@code name} means in the calling file, and returns all its results under their names. */
    ListValue callFunction(String name, ListValue arguments, Span caller);

    /** Calls a function of the embedding program. */
    Value callHost(String name, List<Value> arguments);

    /** What the script may reach. The paths from this context are checked; files beside or below them are not. */
    Folders folders();

    /** The trace of a value that the running statement holds. */
    default String lineage(Value value) {
        throw new ScriptError(
                "this run records no lineage",
                "add -lineage to the command or, in Java, lineage() to the script's builder");
    }
}
