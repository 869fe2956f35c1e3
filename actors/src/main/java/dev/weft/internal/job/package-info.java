/** What stands behind the API: an engine's threads and backends, and one run of some work on them. */
@NullMarked
package dev.weft.internal.job;

import org.jspecify.annotations.NullMarked;
