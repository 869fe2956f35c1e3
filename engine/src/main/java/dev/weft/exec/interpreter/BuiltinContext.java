package dev.weft.exec.interpreter;

import dev.weft.builtin.CallContext;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.run.EvalTargets;
import dev.weft.exec.run.HostFunction;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.io.file.DataPath;
import dev.weft.io.option.FileOptions;
import dev.weft.kernel.Workspace;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.Cancellation;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one call of a built-in sees of the run. */
final class BuiltinContext implements CallContext {
    private final Unit unit;
    private final Context context;
    private final Span site;
    private final @Nullable OutOfCorePolicy outOfCore;

    /** @param assigned the variable that the value goes straight to, if it may stay out of memory */
    BuiltinContext(SymbolTable table, Span site, @Nullable String assigned) {
        this.unit = table.unit;
        this.context = table.context;
        this.site = site;
        this.outOfCore = assigned == null || context.inParfor ? null : new OutOfCorePolicy(table, assigned);
    }

    @Override
    public Workspace workspace() {
        return context.workspace;
    }

    @Override
    public long nextSeed() {
        return context.nextSeed();
    }

    @Override
    public Folders folders() {
        return context.folders();
    }

    @Override
    public void print(String line) {
        context.worker.prints++;
        context.printer.accept(line);
    }

    @Override
    public Path pathToRead(String path) {
        Path file = context.output.toRead(path);
        context.output.noteRead(file, site);
        return context.output.locate(file);
    }

    @Override
    public Value read(DataPath source, FileOptions options) {
        return outOfCore == null ? CallContext.super.read(source, options) : outOfCore.read(source, options);
    }

    @Override
    public @Nullable Matrix unallocatedZeros(int rows, int cols) {
        return outOfCore == null ? null : outOfCore.zeros(rows, cols);
    }

    @Override
    public void writeFile(String path, Consumer<Path> writer) {
        if (context.inParfor) {
            context.output.publish(context.stage(path, site, writer));
        } else {
            Path file = context.output.toWrite(path);
            writer.accept(file);
            context.output.noteWritten(file);
        }
    }

    @Override
    public ListValue callFunction(String name, ListValue arguments, Span caller) {
        UserFunction function = EvalTargets.find(name, arguments, caller.source(), unit.run);
        Callee callee = Callee.of(function, unit);
        return new ListValue(
                Arrays.asList(callee.call(callee.arrange(arguments), context, caller)),
                UserFunction.names(function.results()));
    }

    @Override
    public Value callHost(String name, List<Value> arguments) {
        HostFunction function = unit.run.hostFunction(name);
        try (Cancellation.Registration unused = context.cancellation.interruptThisThread()) {
            return function.call(arguments);
        }
    }

    @Override
    public String lineage(Value value) {
        if (context.inParfor) {
            throw new ScriptError(
                    "lineage cannot be called within a parfor",
                    "call it after the loop, or write the value to a file, which gets a trace");
        }
        String trace = context.output.lineage(value);
        return trace != null ? trace : CallContext.super.lineage(value);
    }
}
