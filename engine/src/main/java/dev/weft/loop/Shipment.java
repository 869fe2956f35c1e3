package dev.weft.loop;

import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.remote.Input;
import dev.weft.loop.remote.LoopArguments;
import java.util.List;

/**
 * One entry to a loop, ready to leave its JVM.
 *
 * <p>A transport moves the code, the arguments and the inputs, and answers requests for files. On the other side it calls
 * {@link LoopCode#install} once for each code, {@link LoopCode.Installed#open} once for each entry, and
 * {@code RemoteLoop.openRunner} once for each worker. Reports travel back to the job's merges. The module
 * {@code serialization} turns all of these into bytes.
 *
 * @param code the same object for every entry to the loop
 * @param inputs what is large or can be partitioned, apart from the arguments so that it can be cached by content
 * @param files stays with the driver
 */
public record Shipment(LoopCode code, LoopArguments arguments, List<Input> inputs, DriverFiles files) {}
