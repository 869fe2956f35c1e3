package dev.weft.loop;

import dev.weft.runtime.threads.ThreadBudget;
import java.nio.file.Path;

/**
 * What a JVM gives to the loops that it runs for others.
 *
 * @param threads for inner loops and kernels. A runner's thread needs a deep stack: see {@link ThreadBudget#newThread}
 * @param innerLoops a local backend on those threads: a loop inside a remote worker runs there, whatever its mode
 * @param bytesPerWorker what each runner, with the loops inside it, may allocate
 * @param classLoader finds the application's classes
 * @param scratch an existing folder, in which a loop that reads or writes files makes a private one
 */
public record Site(
        ThreadBudget threads, LoopBackend innerLoops, long bytesPerWorker, ClassLoader classLoader, Path scratch) {}
