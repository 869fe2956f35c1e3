package dev.weft.kernel.product;

/** What becomes of the cells that the target of a product held. */
public enum ProductMode {
    OVERWRITE,
    ADD
}
