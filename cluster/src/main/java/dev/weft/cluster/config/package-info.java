/** The cluster's settings, addresses and credentials. */
@NullMarked
package dev.weft.cluster.config;

import org.jspecify.annotations.NullMarked;
