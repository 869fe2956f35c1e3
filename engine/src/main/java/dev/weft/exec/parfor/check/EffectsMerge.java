package dev.weft.exec.parfor.check;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.analysis.dependency.Refusals;
import dev.weft.exec.output.Output;
import dev.weft.exec.parfor.merge.OutputMerge;
import dev.weft.exec.shared.AccessLog;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.step.Context;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.task.LoopValues;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks what iterations touched and then, unless they conflict, lets their prints and files out. A task that runs again
 * repeats its pages, cut at other points; what has been seen is skipped.
 */
public final class EffectsMerge implements OutputMerge {
    private final Context caller;
    private final Output enclosing;
    private final Statement.Parfor loop;
    private final LoopValues range;

    private final NavigableMap<String, OrderedEffects.FileWritten> written = new TreeMap<>();

    /** By the position of the variable among the outputs. */
    private @Nullable ConflictCheck[] checks = {};

    private long checkedIteration;
    private long passedIteration = -1;
    private long passedInIteration;

    public EffectsMerge(Context caller, Statement.Parfor loop, LoopValues range) {
        this.caller = caller;
        this.enclosing = caller.output;
        this.loop = loop;
        this.range = range;
    }

    public void check(CallerVariable original, ConflictCheck.Rule rule, LoopAnalysis analysis) {
        checks = Arrays.copyOf(checks, Math.max(checks.length, original.output + 1));
        checks[original.output] = new ConflictCheck(original, rule, loop, analysis, range);
    }

    /** Has a variable's check go on from where that of the loop's first iterations has got. */
    public void takeOver(CheckedResult begun) {
        for (int i = 0; i < checks.length; i++) {
            if (checks[i] != null && checks[i].isOf(begun.original)) {
                checks[i] = begun.check;
            }
        }
    }

    @Override
    public @Nullable Failure accept(Part part) {
        if (part instanceof OrderedEffects.Notice notice) {
            caller.run.logOnce(notice.message());
            return null;
        }
        OrderedEffects.Page page = (OrderedEffects.Page) part;
        Failure conflict = page.accesses() == null ? null : firstConflict(page.accesses());
        long iteration = page.events().isEmpty() ? -1 : page.events().get(0).iteration();
        long ordinal = page.earlier() - 1;
        for (OrderedEffects.Event event : page.events()) {
            if (conflict != null && event.iteration() >= conflict.iteration()) {
                break;
            }
            ordinal = event.iteration() == iteration ? ordinal + 1 : 0;
            iteration = event.iteration();
            if (iteration > passedIteration || (iteration == passedIteration && ordinal > passedInIteration)) {
                passedIteration = iteration;
                passedInIteration = ordinal;
                conflict = Failure.first(conflict, pass(event));
            }
        }
        return conflict;
    }

    private @Nullable Failure firstConflict(AccessLog.Entries entries) {
        Failure conflict = null;
        for (int access = 0; conflict == null && access < entries.size(); access++) {
            if (entries.iteration(access) >= checkedIteration) {
                checkedIteration = entries.iteration(access);
                conflict = requireNonNull(checks[entries.outputs()[access]]).accept(entries, access);
            }
        }
        return conflict;
    }

    private @Nullable Failure pass(OrderedEffects.Event event) {
        if (event instanceof OrderedEffects.Printed printed) {
            enclosing.print(printed.line());
        } else if (event instanceof OrderedEffects.FileWritten write) {
            Path target = write.file().target;
            written.putIfAbsent(target.toString(), write);
            try {
                enclosing.publish(write.file());
            } catch (ScriptError e) {
                return Failure.error(write.iteration(), e);
            }
        } else if (event instanceof OrderedEffects.FileSent sent) {
            try {
                return pass(new OrderedEffects.FileWritten(
                        sent.iteration(), sent.content().stage(caller)));
            } catch (ScriptError e) {
                return Failure.error(sent.iteration(), e);
            }
        } else if (event instanceof OrderedEffects.FileRead read) {
            OrderedEffects.FileWritten earlier = writerOf(read.file());
            if (earlier != null && loop.options().check()) {
                return refuse(earlier, read);
            }
            enclosing.noteRead(read.file(), read.site());
        }
        return null;
    }

    /** Of the file or, if it is a folder of parts, of one of those. */
    private OrderedEffects.@Nullable FileWritten writerOf(Path file) {
        String inside = file + file.getFileSystem().getSeparator();
        Map.Entry<String, OrderedEffects.FileWritten> part = written.ceilingEntry(inside);
        return part != null && part.getKey().startsWith(inside) ? part.getValue() : written.get(file.toString());
    }

    private Failure refuse(OrderedEffects.FileWritten write, OrderedEffects.FileRead read) {
        ScriptError refusal = Refusals.file(
                read.file().toString(),
                loop,
                new Refusals.Access(write.file().site, true, range.variableAt(write.iteration())),
                new Refusals.Access(read.site(), false, range.variableAt(read.iteration())));
        return new Failure(read.iteration(), Failure.Kind.CONFLICT, refusal);
    }

    @Override
    public void finish() {}
}
