/** Runs a loop as Spark jobs. */
@NullMarked
package dev.weft.spark.driver;

import org.jspecify.annotations.NullMarked;
