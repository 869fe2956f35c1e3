package dev.weft.kernel;

/** What becomes of the cells that the target of a product held. */
enum ProductMode {
    OVERWRITE,
    ADD
}
