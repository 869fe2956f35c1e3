/** What a Spark application names: its context for Weft, and the class to submit. */
@NullMarked
package dev.weft.spark;

import org.jspecify.annotations.NullMarked;
