package dev.timerlab.bench.trial;

/** A subject did something that the contract forbids. The message says what. */
final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Violation(String message) {
        super(message);
    }
}
