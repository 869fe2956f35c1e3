/** What makes the command start sooner. */
@NullMarked
package dev.weft.cli.startup;

import org.jspecify.annotations.NullMarked;
