/** Reads csv files as people save them. */
@NullMarked
package dev.weft.io.csv;

import org.jspecify.annotations.NullMarked;
