package dev.weft.lineage;

import dev.weft.analysis.Effects;
import dev.weft.analysis.Reach;
import dev.weft.builtin.Effect;
import dev.weft.data.Value;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.runtime.Span;
import dev.weft.syntax.Outline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Follows one run from stage to stage, and makes the trace of what the latest has done. Its calls must not overlap. */
public final class Recorder {
    /**
     * What is known before the run.
     *
     * @param program bound, but with nothing inlined
     * @param outlines that of the script comes first
     */
    public record Subject(
            Program program,
            Effects effects,
            List<Outline> outlines,
            Map<String, String> arguments,
            Map<String, Value> hostInputs,
            long seed,
            boolean seedIsGiven) {}

    private final Subject subject;
    private final List<Visit> visits = new ArrayList<>();
    /** The latest visit to write each file. */
    private final Map<String, Integer> writers = new HashMap<>();

    private final Map<String, String> hostHashes = new HashMap<>();

    public Recorder(Subject subject) {
        this.subject = subject;
    }

    /** @param isFused whether its statements may share a pass, and so decide how each other's sums round */
    public void begin(Stage stage, boolean isFused, long draws) {
        visits.add(new Visit(stage, isFused || stage.blocks().size() > 1, draws));
    }

    /** Tells how far the script's random stream has come. */
    public void drawn(long draws) {
        latest().drew = draws != latest().drawsBefore;
    }

    /** If the run has written the file, notes that it is read and returns true. */
    public boolean readsBack(String name) {
        Integer writer = writers.get(name);
        if (writer != null) {
            latest().writers.set(writer);
        }
        return writer != null;
    }

    public void read(Trace.Input input, Span site) {
        latest().read(input, site);
    }

    public void wrote(String name) {
        writers.put(name, visits.size() - 1);
    }

    /** Counts a call of {@code lineage}, and returns its number within the stage. */
    public long countCall() {
        return ++latest().lineageCalls;
    }

    /** The files of each {@code read} that has had too many to list them. */
    public Map<InputGroup, Collection<Trace.Input>> groups() {
        List<Collection<Trace.Input>> grouped = new ArrayList<>();
        for (Visit visit : visits) {
            visit.addInputs(new HashMap<>(), grouped);
        }
        Map<InputGroup, Collection<Trace.Input>> groups = new LinkedHashMap<>();
        for (Collection<Trace.Input> files : grouped) {
            groups.put(InputGroup.of(files), files);
        }
        return groups;
    }

    /** The traces of results of the latest stage. They share all but their results. */
    public List<Trace> traces(List<Trace.Result> results) {
        Trace first = trace(results.get(0));
        List<Trace> traces = new ArrayList<>();
        for (Trace.Result result : results) {
            traces.add(first.withResult(result));
        }
        return traces;
    }

    public Trace trace(Trace.Result result) {
        Slice slice = new Slice(subject.program.body(), subject.outlines.get(0), visits);
        Reach reach = new Reach(subject.program, slice.statements);
        Program reached = reach.program();
        boolean usesWholeLibrary = !reached.library().isEmpty();
        Excerpts excerpts =
                new Excerpts(subject.outlines, slice.pieces, reached.functions().values(), usesWholeLibrary);
        Map<String, String> arguments = new TreeMap<>(subject.arguments);
        arguments.keySet().retainAll(excerpts.arguments());
        Map<String, Trace.Input> inputs = new LinkedHashMap<>();
        List<Collection<Trace.Input>> grouped = new ArrayList<>();
        boolean showsSeed = subject.seedIsGiven;
        for (Visit visit : slice.effective) {
            visit.addInputs(inputs, grouped);
            showsSeed |= visit.drew;
        }
        List<InputGroup> groups = new ArrayList<>();
        for (Collection<Trace.Input> files : grouped) {
            groups.add(InputGroup.of(files));
        }
        Set<Effect> effects = subject.effects.of(slice.statements);
        return new Trace(
                Recorder.class.getPackage().getImplementationVersion(),
                result,
                showsSeed ? subject.seed : null,
                arguments,
                List.copyOf(inputs.values()),
                groups,
                usesWholeLibrary ? Hashes.ofLibrary(reached.library()) : null,
                outside(slice, reach),
                excerpts.listings(),
                slice.steps,
                effects.contains(Effect.CALLS) && subject.effects.evalDraws());
    }

    private Trace.Outside outside(Slice slice, Reach reach) {
        Map<String, String> hostInputs = new TreeMap<>();
        for (Map.Entry<String, Value> input : subject.hostInputs.entrySet()) {
            if (slice.needed.contains(input.getKey())) {
                hostInputs.put(
                        input.getKey(),
                        hostHashes.computeIfAbsent(input.getKey(), unused -> Hashes.ofValue(input.getValue())));
            }
        }
        Set<String> hostFunctions = new TreeSet<>();
        for (Expr call : reach.calls(Effect.CALLS_HOST)) {
            hostFunctions.add(call.children().get(0).writtenText());
        }
        return new Trace.Outside(!reach.calls(Effect.READS_CLOCK).isEmpty(), hostInputs, hostFunctions);
    }

    private Visit latest() {
        return visits.get(visits.size() - 1);
    }
}
