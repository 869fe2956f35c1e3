package dev.weft;

/**
 * Something of the host's for an optional module to use instead of making its own, such as {@code SparkHost} in {@code
 * weft-spark}. The engine never closes it.
 */
public interface HostResource {}
