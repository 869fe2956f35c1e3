/** The pages that {@code --report} writes. They hold no script, and fetch nothing. */
@NullMarked
package dev.weft.cli.report;

import org.jspecify.annotations.NullMarked;
