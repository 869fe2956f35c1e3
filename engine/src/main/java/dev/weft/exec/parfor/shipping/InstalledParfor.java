package dev.weft.exec.parfor.shipping;

import dev.weft.analysis.Effects;
import dev.weft.analysis.dependency.ParforAnalysis;
import dev.weft.data.Value;
import dev.weft.exec.parfor.check.OrderedEffects;
import dev.weft.exec.parfor.job.LoopStorage;
import dev.weft.exec.parfor.job.ParforJob;
import dev.weft.exec.parfor.job.ParforShape;
import dev.weft.exec.run.Linked;
import dev.weft.exec.run.Run;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.Densification;
import dev.weft.exec.step.LoopFactory;
import dev.weft.exec.step.Sources;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.loop.LoopCode;
import dev.weft.loop.Site;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.remote.LoopArguments;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Task;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.threads.Cancellation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A {@code parfor} in a JVM that runs it for others. Each entry gets a stand-in for its caller, which holds the
 * variables, and then the same job and runners as it would at home.
 */
final class InstalledParfor implements LoopCode.Installed {
    /** The paths that reach a built-in here are all of scratch files: the driver has checked the script's. */
    private static final ScriptSetup SETUP = ScriptSetup.of(Path.of(""), Map.of());

    private final ParforCode.Plain code;
    private final LoopFactory loops;
    private final Site site;
    private final Linked linked;

    /** Runs that no entry is using, with their plans and bytecode. */
    private final Deque<Run> idle = new ConcurrentLinkedDeque<>();

    InstalledParfor(ParforCode.Plain code, LoopFactory loops, Site site) {
        this.loops = loops;
        this.code = code;
        this.site = site;
        Effects effects = new Effects(code.effects());
        this.linked = new Linked(
                ParforAnalysis.restore(code.functions(), code.analyses(), effects), code.functions(), effects);
    }

    @Override
    public RemoteLoop open(LoopArguments arguments, List<Value> inputs, DriverFiles files) {
        return new Entry((ParforArguments) arguments, inputs, files);
    }

    private final class Entry implements RemoteLoop {
        private final Queue<String> notices = new ConcurrentLinkedQueue<>();
        private final AtomicInteger users = new AtomicInteger(1);
        private final AtomicBoolean closed = new AtomicBoolean();
        private final FetchedFiles files;
        private final Run run;
        private final ParforJob job;

        Entry(ParforArguments arguments, List<Value> inputs, DriverFiles driver) {
            RunSettings settings = RunSettings.builder()
                    .threadBudget(site.threads())
                    .backend(site.innerLoops())
                    .optimizes(code.optimizes())
                    .hotIterations(code.hotIterations())
                    .scratchFolder(site.scratch())
                    .log(notices::add)
                    .build();
            Run warm = idle.pollFirst();
            run = warm != null ? warm : new Run(linked, SETUP, settings);
            run.begin(settings);
            run.isRemote = true;
            run.staysLocal = true;
            files = new FetchedFiles(driver, site.scratch());
            Context context = new Context(run.mainWorker, files, settings.cancellation, new RandomStream(0));
            context.callDepth = arguments.callDepth();
            ParforShape shape = ParforShape.of(run, code.loop(), code.scope().restored());
            Unit unit = new Unit(run.mainWorker, loops, List.of(), Set.of());
            int[] slots = unit.slots(shape.names());
            SymbolTable caller = new SymbolTable(unit, context);
            for (int i = 0; i < slots.length; i++) {
                ParforArguments.Start start = arguments.starts().get(i);
                Value value = start.value(inputs);
                if (value != null) {
                    caller.borrow(slots[i], value);
                }
                if (start instanceof ParforArguments.Densified) {
                    caller.countSparseFill(slots[i], 1);
                }
            }
            for (int slot : unit.slots(Densification.filledBy(code.loop()))) {
                Densification.begin(caller, slot);
            }
            job = new ParforJob(
                    shape,
                    caller,
                    new Sources(slots, new BitSet(), true),
                    arguments.terms(),
                    new LoopStorage(shape, caller, arguments.terms().range()));
            job.bytesPerWorker = site.bytesPerWorker();
        }

        @Override
        public TaskRunner openRunner(int worker, Cancellation cancellation) {
            // Worker 0 would take the caller's state, and here two runners may have one number.
            TaskRunner runner = job.openRunner(1, cancellation);
            users.incrementAndGet();
            return new TaskRunner() {
                @Override
                public Report run(Task task, Listener listener) {
                    return withNotices(runner.run(task, listener));
                }

                @Override
                public void close() {
                    runner.close();
                    leave();
                }
            };
        }

        private Report withNotices(Report report) {
            List<Part> parts = new ArrayList<>();
            for (String notice = notices.poll(); notice != null; notice = notices.poll()) {
                parts.add(new OrderedEffects.Notice(notice));
            }
            parts.addAll(report.parts());
            return new Report(report.from(), report.until(), parts, report.failure());
        }

        @Override
        public void close() {
            if (!closed.getAndSet(true)) {
                leave();
            }
        }

        /** A runner that was cancelled may outlast the entry. */
        private void leave() {
            if (users.decrementAndGet() == 0) {
                job.sharing.releaseMergers();
                run.removeFiles();
                run.shrink();
                files.close();
                idle.addFirst(run);
            }
        }
    }
}
