/**
 * Takes a {@code parfor} to another JVM, or into a checkpoint. A {@code ShippableJob} packs the loop's
 * {@code ParforCode}, which serves all entries, and the {@code ParforArguments} of one entry. On the other side,
 * {@code InstalledParfor} makes the same job from them. A worker there reads the driver's files through
 * {@code FetchedFiles}, which {@code CallerFiles} serves.
 */
@NullMarked
package dev.weft.exec.parfor.shipping;

import org.jspecify.annotations.NullMarked;
