/** The built-ins that compute on numbers and matrices. */
@NullMarked
package dev.weft.builtin.numeric;

import org.jspecify.annotations.NullMarked;
