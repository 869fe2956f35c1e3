package dev.weft.serialization;

import dev.weft.loop.Checkpoint;
import dev.weft.loop.Shipment;
import dev.weft.loop.remote.WireTypes;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.codec.Digest;
import dev.weft.serialization.host.Closure;
import dev.weft.serialization.host.Entrances;
import dev.weft.serialization.host.Flattener;
import dev.weft.serialization.host.HostClasses;
import dev.weft.serialization.host.HostGraph;
import dev.weft.serialization.host.Reviver;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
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

    static WireTypes wireTypes(Wire wire) {
        return registry -> {
            registry.converted(
                    ClosureCode.class,
                    ClosureCode.Needs.class,
                    ClosureCode::needs,
                    needs -> new ClosureCode(needs, wire));
            registry.plain(ClosureArguments.class);
            registry.plain(Flat.class);
            registry.plain(HostGraph.Element.class);
        };
    }

    /**
     * @param items the list that the loop goes over, if it has one
     * @throws ScriptError if the closure reaches something that cannot travel
     */
    public Shipment shipment(@Nullable List<?> items) {
        return new ClosurePacker(wire, closure, items).pack(classes);
    }

    /**
     * A hash of the items and of the host's functions, with what those capture and run, for a {@link Checkpoint.Key}.
     *
     * @param home the class in which the body is written
     * @param standIns gives what counts of an object, or else the object
     * @throws ScriptError if they reach something that cannot be hashed
     */
    public Digest hash(Class<?> home, List<?> items, List<?> functions, UnaryOperator<Object> standIns) {
        return new ClosureHasher(wire, home, standIns).hash(items, functions);
    }

    /** The report in a form that can be sent or journalled, or a failure if it has none. */
    public static Report flatten(Report report, Closure closure) {
        List<Part> parts = new ArrayList<>();
        try {
            for (Part part : report.parts()) {
                Flattener flattener = new Flattener(closure, Flattener.Detacher.NONE, new Entrances());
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
