/**
 * Enters a {@code parfor}. {@code ParforStep} checks the loop with the values that it now has, plans it, hands a job to
 * a backend and takes in the results, unless the entry is better inlined. If the script names no mode, {@code BackendSelector} chooses the backend.
 *
 * <p>Each package below uses only those before it in this list: {@code merge}, {@code check}, {@code job},
 * {@code inline} and {@code shipping}.
 */
@NullMarked
package dev.weft.exec.parfor;

import org.jspecify.annotations.NullMarked;
