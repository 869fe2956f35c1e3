package dev.weft.spark.rpc;

import dev.weft.actors.Worker;
import dev.weft.actors.remote.RemoteWorker;
import dev.weft.data.Region;
import dev.weft.loop.result.Patch;
import dev.weft.loop.task.Task;
import dev.weft.serialization.FileRequests;
import java.util.List;

/** What a task can ask of the handler of its job. */
public sealed interface Request {
    /**
     * Offers the task as a worker of the loop. The reply is its number.
     *
     * @param attempt Spark's id of this run of the task
     */
    record Join(int partition, long attempt, String executor) implements Request {}

    /** The reply is {@link Orders}, as soon as there are any or after a moment. */
    record Await(int worker) implements Request {}

    /** A report is attached. */
    record Tell(RemoteWorker.Label label) implements Request {}

    /** As {@link FileRequests} has it. */
    record File(byte[] request) implements Request {}

    /** The reply is a slice of the input that has this id. */
    record Cells(String input, Region region) implements Request {}

    /** A partition of an input is attached. */
    record Deliver() implements Request {}

    /** The reply is the {@link Regions} that a task reads of the partitioned input at this position. */
    record Reads(int input, Task task) implements Request {}

    /** The reply is these bytes of a result's scratch file, which hold so many patches. */
    record Segment(int index, long from, long until, int patches) implements Request {}

    /** Brings what is left of all writes to one band of a result. */
    record Resolved(int band, List<Patch> patches) implements Request {}

    record Regions(List<Region> regions) {}

    /** @param leave whether the worker is needed no more */
    record Orders(List<Worker.Command> commands, boolean leave) {}
}
