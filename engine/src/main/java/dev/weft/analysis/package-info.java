/** What is known of a program before it runs: its names, effects, types, shapes and live variables. */
@NullMarked
package dev.weft.analysis;

import org.jspecify.annotations.NullMarked;
