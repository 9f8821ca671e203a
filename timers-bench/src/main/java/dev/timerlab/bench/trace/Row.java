package dev.timerlab.bench.trace;

/**
 * One step of a trace, in any format. Times are nanoseconds.
 *
 * @param timer the timer's name; empty for a poll
 * @param deadline 0 for a cancel or a poll
 */
public record Row(long time, Op op, String timer, long deadline) {
    static Row cancel(long time, String timer) {
        return new Row(time, Op.CANCEL, timer, 0);
    }

    static Row poll(long time) {
        return new Row(time, Op.POLL, "", 0);
    }
}
