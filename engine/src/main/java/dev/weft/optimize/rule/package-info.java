/** Rewrites of single expressions. */
@NullMarked
package dev.weft.optimize.rule;

import org.jspecify.annotations.NullMarked;
