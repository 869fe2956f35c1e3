/**
 * Takes a {@code parfor} to another JVM, or into a checkpoint. A {@code ShippableJob} packs the loop's
 * {@code ParforCode}, which serves all entries, and the {@code ParforArguments} of one entry. On the other side,
 * {@code InstalledParfor} makes the same job from them. A worker there reads the driver's files through
 * {@code FetchedFiles}, which {@code CallerFiles} serves.
 *
 * <p>An input that is sent in slices arrives as an {@code ExternalMatrix}, which plans and slices exactly as the whole
 * would. A shipped loop writes nothing in place, so any task can run again. If it also reads files, a file that it
 * writes waits for the task's last report.
 */
@NullMarked
package dev.weft.exec.parfor.shipping;

import org.jspecify.annotations.NullMarked;
