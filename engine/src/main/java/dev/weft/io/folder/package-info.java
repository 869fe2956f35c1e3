/** Folders of parts, and replacing a file or a folder without losing it or its privacy. */
@NullMarked
package dev.weft.io.folder;

import org.jspecify.annotations.NullMarked;
