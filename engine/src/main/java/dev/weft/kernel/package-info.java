/** What every kernel works with: a thread's workspace, bands of work, and views of cells. No result of a kernel depends on the thread count, the JIT, the vector width or an input's layout. */
@NullMarked
package dev.weft.kernel;

import org.jspecify.annotations.NullMarked;
