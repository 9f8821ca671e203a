package dev.timerlab.bench.verify;

/**
 * Stops a script when the queue breaks a rule. It is an {@link Error} so that a queue that catches its callbacks'
 * exceptions does not swallow it.
 */
final class ContractViolation extends Error {
    private static final long serialVersionUID = 1L;

    final FailureKind kind;
    final String detail;
    final String condition;

    /** See {@link Failure} for the condition. */
    ContractViolation(FailureKind kind, String detail, String condition) {
        super(detail, null, false, false);
        this.kind = kind;
        this.detail = detail;
        this.condition = condition;
    }
}
