/** Runs loops as Spark jobs. */
@NullMarked
package dev.weft.spark;

import org.jspecify.annotations.NullMarked;
