package dev.weft.kernel.operator;

/** What an operator in a fused region computes. Every operator backend gives it the same bits. */
public sealed interface Operation permits UnaryOp, BinaryOp, TernaryOp, Aggregation, ProductForm {}
