/** What a loop needs in order to run in another JVM. */
@NullMarked
package dev.weft.loop.remote;

import org.jspecify.annotations.NullMarked;
