package dev.timerlab.bench.verify;

import java.util.List;

/**
 * What verifying one queue showed.
 *
 * @param text for the user: it names the queue and, after a failure, the rule and the operations that break it
 * @param warnings which checks were cut short; unlike the text, they depend on the machine's speed
 */
public record VerifyResult(boolean passed, String text, List<String> warnings) {
    public VerifyResult(boolean passed, String text) {
        this(passed, text, List.of());
    }
}
