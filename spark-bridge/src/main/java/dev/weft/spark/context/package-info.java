/** Weft's settings for Spark, and starting a context with them. */
@NullMarked
package dev.weft.spark.context;

import org.jspecify.annotations.NullMarked;
