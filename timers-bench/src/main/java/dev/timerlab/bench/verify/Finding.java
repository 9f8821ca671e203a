package dev.timerlab.bench.verify;

/**
 * What verifying one queue showed.
 *
 * @param text for the user: it names the queue and, after a failure, the rule and the operations that break it
 */
public record Finding(boolean passed, String text) {}
