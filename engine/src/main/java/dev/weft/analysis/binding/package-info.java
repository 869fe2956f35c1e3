/** Checks names and calls, and turns the built-ins that are operators into their nodes. */
@NullMarked
package dev.weft.analysis.binding;

import org.jspecify.annotations.NullMarked;
