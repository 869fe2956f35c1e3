/** The operators of the language: their names, types, shapes and arithmetic on single numbers. */
@NullMarked
package dev.weft.kernel.operator;

import org.jspecify.annotations.NullMarked;
