package dev.weft.runtime;

/** The text of a script, under the name that messages show for it. */
public record Source(String name, String text) {}
