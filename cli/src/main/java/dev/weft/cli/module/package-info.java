/** Loads the cluster and Spark modules, and reads their settings. */
@NullMarked
package dev.weft.cli.module;

import org.jspecify.annotations.NullMarked;
