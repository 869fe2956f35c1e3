package dev.weft.serialization;

import dev.weft.loop.result.Report;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The reports of one entry to a loop, as messages. They name the loop's scripts rather than carry them. */
public final class ReportCodec {
    private final Wire wire;
    private final List<Source> sources;

    /** The dependency check tells the places of accesses apart by identity. */
    private final Map<Span, Span> spans = new ConcurrentHashMap<>();

    ReportCodec(Wire wire, List<Source> sources) {
        this.wire = wire;
        this.sources = sources;
    }

    /** Call it before the report is merged, which may reuse its storage. */
    public void write(Report report, OutputStream out) throws IOException {
        wire.write(report, out, sources);
    }

    /** As {@link Wire#read}. */
    public Report read(InputStream in) throws IOException {
        return wire.read(Report.class, in, Long.MAX_VALUE, sources, spans);
    }
}
