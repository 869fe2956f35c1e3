/** What every part of a run uses: errors and their places, random streams, folders and thresholds. */
@NullMarked
package dev.weft.runtime;

import org.jspecify.annotations.NullMarked;
