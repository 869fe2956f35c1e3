/** How a value came to be: the part of a script that it depends on, what that part read, and the text that says so. */
@NullMarked
package dev.weft.lineage;

import org.jspecify.annotations.NullMarked;
