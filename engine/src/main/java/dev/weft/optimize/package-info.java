/** Plans a basic block: common subexpressions, hoisting and fusion. */
@NullMarked
package dev.weft.optimize;

import org.jspecify.annotations.NullMarked;
