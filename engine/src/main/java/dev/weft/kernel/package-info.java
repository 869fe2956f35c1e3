/** Arithmetic on values. No result depends on the thread count, the JIT, the vector width or an input's layout. */
@NullMarked
package dev.weft.kernel;

import org.jspecify.annotations.NullMarked;
