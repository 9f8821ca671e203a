package dev.timerlab.bench.harness.virtual;

/** A subject did something that the contract forbids. The message says what. */
final class WrongFiring extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongFiring(String message) {
        super(message);
    }
}
