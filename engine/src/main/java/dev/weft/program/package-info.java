/** The immutable program: statements, expressions and functions. */
@NullMarked
package dev.weft.program;

import org.jspecify.annotations.NullMarked;
