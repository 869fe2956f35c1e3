package dev.weft.kernel;

/** Which operand of a matrix product is read transposed. */
public enum ProductForm {
    PLAIN,
    LEFT_TRANSPOSED,
    RIGHT_TRANSPOSED
}
