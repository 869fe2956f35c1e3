/** Calls from Spark tasks to the driver, on Spark's own connections. */
@NullMarked
package dev.weft.spark.rpc;

import org.jspecify.annotations.NullMarked;
