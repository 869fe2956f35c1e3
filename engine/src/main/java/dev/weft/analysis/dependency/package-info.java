/** Gives each variable of a {@code parfor} its role, and proves the loop independent or refuses it. */
@NullMarked
package dev.weft.analysis.dependency;

import org.jspecify.annotations.NullMarked;
