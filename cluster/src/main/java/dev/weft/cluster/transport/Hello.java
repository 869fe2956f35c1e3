package dev.weft.cluster.transport;

/** The greeting in a heartbeat. */
public enum Hello {
    /** From a driver that has had no answer in this session yet. */
    OPEN,
    /** From a driver that has. A node that does not know the session has lost its state, and must say so. */
    KEEP,
    /** From another node, which opens no session. */
    NODE
}
