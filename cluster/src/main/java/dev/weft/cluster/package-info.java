/**
 * Runs loops on other JVMs. Nodes form a Pekko cluster, which tells them of one another. A driver stays outside it, keeps
 * a session with each node, and runs each loop's coordinator and mergers itself; so drivers come and go freely, and no
 * split of the cluster can give a loop two owners.
 */
@NullMarked
package dev.weft.cluster;

import org.jspecify.annotations.NullMarked;
