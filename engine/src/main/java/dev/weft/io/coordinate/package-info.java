/** The formats that list cells by position: text, Matrix Market and libsvm. */
@NullMarked
package dev.weft.io.coordinate;

import org.jspecify.annotations.NullMarked;
