package dev.timerlab.bench.advice;

import dev.timerlab.bench.result.Run;

/**
 * Which of the library's queues to use for a trace.
 *
 * @param queue its name, with any settings, as {@code --queue} takes it
 * @param java the statement that builds it, given an import of {@code dev.timerlab.*}
 * @param text the whole advice, for a person
 * @param run the timings behind it
 */
public record Advice(String queue, String java, String text, TraceDescription trace, Run run) {}
