/** JMH benchmarks of the kernels. */
@NullMarked
package dev.weft.bench;

import org.jspecify.annotations.NullMarked;
