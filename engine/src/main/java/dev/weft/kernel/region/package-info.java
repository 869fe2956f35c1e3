/**
 * Runs fused regions. {@code OperatorBackends} chooses where, and {@code StripBackend} is Weft's own backend. It cuts a
 * region into {@code Passes}, each a chain over strips or a product, and {@code RowBlocks} runs those block by block.
 */
@NullMarked
package dev.weft.kernel.region;

import org.jspecify.annotations.NullMarked;
