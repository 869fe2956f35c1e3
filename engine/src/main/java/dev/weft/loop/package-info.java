/** What every loop backend shares: tasks, partitioners, ordering and the reduction tree. */
@NullMarked
package dev.weft.loop;

import org.jspecify.annotations.NullMarked;
