package dev.timerlab.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TraceTextTest {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final TraceText text = new TraceText();

    @Test
    void numbersOfEveryLengthAndSignAreWrittenExactly() throws IOException {
        text.writeTo(bytes);
        StringBuilder expected = new StringBuilder();
        SplittableRandom random = new SplittableRandom(1);
        long[] edges = {0, -1, 9, 10, 99, 100, Long.MIN_VALUE, Long.MAX_VALUE};
        for (int i = 0; i < 5000; i++) {
            long number = i < edges.length ? edges[i] : random.nextLong() >> random.nextInt(64);
            text.event(Event.SCHEDULE, number, number, number, i + 1);
            expected.append("%1$s,schedule,t%1$s,%1$s,,,%2$s\n".formatted(number, i + 1));
        }
        text.flush();
        assertThat(bytes.toString(UTF_8)).isEqualTo(expected.toString());
        assertThat(text.size()).isEqualTo(bytes.size());
    }

    @Test
    void aNoteStaysInItsCellAndKeepsItsLetters() throws IOException {
        text.writeTo(bytes);
        text.note(1, TraceText.fact("thread", "café, \"a\";\n|b"));
        text.end(2);
        assertThat(bytes.toString(UTF_8)).isEqualTo("1,poll,,,service.thread=café_ _a____b,,\n2,poll,,,end,,\n");
    }
}
