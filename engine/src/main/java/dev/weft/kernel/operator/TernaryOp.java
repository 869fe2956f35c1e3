package dev.weft.kernel.operator;

/** The one operation on three cells: the second if the first is not zero, else the third. */
public enum TernaryOp implements Operation {
    IF_ELSE
}
