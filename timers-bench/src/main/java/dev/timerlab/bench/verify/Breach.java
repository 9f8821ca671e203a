package dev.timerlab.bench.verify;

/** Unwinds a script at a broken rule. It is an {@link Error} so that it passes through the queue's own handlers. */
final class Breach extends Error {
    private static final long serialVersionUID = 1L;

    final Rule rule;
    final String detail;
    final String condition;

    /** See {@link Failure} for the condition. */
    Breach(Rule rule, String detail, String condition) {
        super(detail, null, false, false);
        this.rule = rule;
        this.detail = detail;
        this.condition = condition;
    }
}
