/** Sorting, selection and distinct values. */
@NullMarked
package dev.weft.kernel.ordering;

import org.jspecify.annotations.NullMarked;
