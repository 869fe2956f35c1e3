/** What a built-in function is: its signature, its shape rule and a call of it. */
@NullMarked
package dev.weft.builtin;

import org.jspecify.annotations.NullMarked;
