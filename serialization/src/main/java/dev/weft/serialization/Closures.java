package dev.weft.serialization;

import dev.weft.loop.Checkpoint;
import dev.weft.loop.Part;
import dev.weft.loop.Report;
import dev.weft.loop.Shipment;
import dev.weft.loop.Vocabulary;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The caller's side of a {@link Closure}: it ships the closure, and turns what comes back into the host's objects. */
public final class Closures {
    /** A part whose objects are plain data. */
    record Flat(@Override int output, @Override long bytes, HostGraph graph) implements Part {}

    private final Wire wire;
    private final Closure closure;
    private final HostClasses classes;

    /** @param loaders where to look for the classes of results and exceptions, in order */
    public Closures(Wire wire, Closure closure, List<ClassLoader> loaders) {
        this.wire = wire;
        this.closure = closure;
        this.classes = HostClasses.ofCaller(loaders);
    }

    static Vocabulary vocabulary(Wire wire) {
        return registry -> {
            registry.converted(
                    ClosureCode.class,
                    ClosureCode.Needs.class,
                    ClosureCode::needs,
                    needs -> new ClosureCode(needs, wire));
            registry.plain(ClosureParcel.class);
            registry.plain(Flat.class);
            registry.plain(HostGraph.Node.class);
        };
    }

    /** Whether the class is Weft's, which the protocol's version covers. */
    static boolean isOwn(Class<?> type, Closure closure) {
        return type.getPackageName().equals(closure.getClass().getPackageName());
    }

    /**
     * @param items the list that the loop goes over, if it has one
     * @throws ScriptError if the closure reaches something that cannot travel
     */
    public Shipment shipment(@Nullable List<?> items) {
        return new ClosurePacker(wire, closure, items).pack();
    }

    /** The objects in a form for a {@link Checkpoint.Key}, or null if they cannot travel. */
    public @Nullable Object content(Object objects) {
        try {
            return new Flattener(closure, Flattener.Detacher.NONE, type -> {}).flatten(objects);
        } catch (ScriptError cannotTravel) {
            return null;
        }
    }

    /** The report in a form that can be sent or journalled, or a failure if it has none. */
    public static Report flatten(Report report, Closure closure) {
        List<Part> parts = new ArrayList<>();
        try {
            for (Part part : report.parts()) {
                Flattener flattener = new Flattener(closure, Flattener.Detacher.NONE, type -> {});
                HostGraph graph = flattener.flatten(part);
                parts.add(new Flat(part.output(), flattener.bytes(), graph));
            }
        } catch (ScriptError e) {
            return Report.failed(
                    report.from(),
                    new ScriptError("among the loop's results, " + e.getMessage(), "return a record, or plain data"));
        }
        return new Report(report.from(), report.until(), parts, report.failure());
    }

    /** The reverse of {@link #flatten}, for one part. */
    public Part revive(Part part) {
        return (Part) Reviver.revive(((Flat) part).graph(), classes, made -> {});
    }

    /** An exception from another JVM, as one of its own class if that can be made here. */
    public Throwable restore(Throwable thrown) {
        return classes.restore(thrown);
    }
}
