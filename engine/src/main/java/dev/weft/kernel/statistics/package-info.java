/** Running totals, moments, quantiles, tables and statistics by group. */
@NullMarked
package dev.weft.kernel.statistics;

import org.jspecify.annotations.NullMarked;
