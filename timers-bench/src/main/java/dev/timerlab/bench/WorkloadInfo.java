package dev.timerlab.bench;

import java.io.Serializable;

/**
 * A workload, in words.
 *
 * @param name for a user's trace, this comes from the file's name and can hold any text
 * @param models a phrase such as "idle timeouts"
 * @param shape sentences on what it does, with its parameters
 * @param operation what one operation is
 */
public record WorkloadInfo(String name, String models, String shape, String operation) implements Serializable {}
