package dev.weft.exec.trace;

import dev.weft.exec.output.DirectOutput;
import dev.weft.lineage.Recorder;
import dev.weft.lineage.Stage;
import dev.weft.program.Statement;
import dev.weft.syntax.Outline;
import java.util.List;

/** What makes the runs of a script traced ones. */
public interface Tracing {
    /** That of the script comes first. */
    List<Outline> outlines();

    List<Stage> stages(List<Statement> body);

    /** Whether every loop is to run in this JVM. */
    boolean staysLocal();

    /** The output of one run. */
    Tracer tracer(Recorder recorder, DirectOutput direct);
}
