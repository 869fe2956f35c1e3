/** Spark tasks, and the session through which they reach their inputs. */
@NullMarked
package dev.weft.spark.task;

import org.jspecify.annotations.NullMarked;
