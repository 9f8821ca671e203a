package dev.timerlab.bench;

/**
 * Something about a queue or a workload that a user can set.
 *
 * @param byDefault the value that it has otherwise, as a user would write it
 * @param range the values that it takes, in words
 */
public record Parameter(String name, String byDefault, String meaning, String range) {}
