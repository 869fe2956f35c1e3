package dev.weft.loop;

import dev.weft.data.Value;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.remote.LoopArguments;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.runtime.Source;
import java.util.List;

/** What does not change between the entries to a loop. It is immutable, and of a class that a {@code WireTypes} declares. */
public interface LoopCode {
    /** Code that is ready to run. Keep it: it holds the plans and bytecode that make the next entry cheap. */
    interface Installed {
        /**
         * Opens one entry. Several may be open at a time, for any drivers.
         *
         * @param inputs one for each of the shipment's. One that has a {@code Slicing} may be an {@link ExternalMatrix},
         *     whose source must have a task's regions while that task runs
         */
        RemoteLoop open(LoopArguments arguments, List<Value> inputs, DriverFiles files);
    }

    Installed install(Site site);

    /** The scripts that its reports may point into, which a report then names rather than carries. */
    default List<Source> sources() {
        return List.of();
    }
}
