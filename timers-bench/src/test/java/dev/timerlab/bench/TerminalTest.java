package dev.timerlab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TerminalTest {
    @Test
    void alignsTextLeftAndNumbersRightAfterMakingThemPrintable() {
        assertThat(Terminal.table(List.of(List.of("a\r\n\u001bb", "1 µs", ""), List.of("c", "±1,000", "2×")), 1))
                .isEqualTo("""
                        a b      1 us
                        c    +/-1,000  2x
                        """);
    }

    @Test
    void wrapsUnderItsLabelAndKeepsANameWithSettingsWhole() {
        String start = "x".repeat(85);
        assertThat(Terminal.wrap("note: ", start + " wheel[tick=1ms slots=512] wins"))
                .isEqualTo("note: " + start + "\n      wheel[tick=1ms slots=512] wins\n");
    }
}
