/** What can be known without running: names, types, shapes, liveness, effects and dependencies. */
@NullMarked
package dev.weft.analysis;

import org.jspecify.annotations.NullMarked;
