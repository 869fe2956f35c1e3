/** Loops on Pekko: a coordinator hands out tasks, workers run them, and mergers combine what they report. */
@NullMarked
package dev.weft.actors;

import org.jspecify.annotations.NullMarked;
