package dev.timerlab.bench.trace;

import static dev.timerlab.bench.trace.Samples.TWITTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TwitterTraceReaderTest {
    private static final long S = 1_000_000_000;

    static Stream<Arguments> savedForms() {
        return Stream.of(
                argumentSet("as published", TWITTER),
                argumentSet("byte-order mark and CRLF", "\uFEFF" + TWITTER.replace("\n", "\r\n")),
                argumentSet("no final line break", TWITTER.strip()),
                argumentSet("quoted keys", TWITTER.replace("b,c", "\"b,c\"")),
                argumentSet("thousands separators", TWITTER.replace(",10,1,cas", ",\"1,000\",1,cas")),
                argumentSet("all quoted", TWITTER.replaceAll("b,c|\\w+", "\"$0\"")),
                argumentSet(
                        "semicolons",
                        TWITTER.replace(',', ';').replace("b;c", "b,c").replace("\n", ",0\n")),
                argumentSet("tabs", TWITTER.replace(',', '\t').replace("b\tc", "b,c")),
                argumentSet("capitals", TWITTER.replace("set", "SET").replace("add", "Add")),
                argumentSet("title and header", "Cluster 1\nTimestamp,Key,ks,vs,Client,Op,TTL (s)\n" + TWITTER),
                argumentSet("padded and empty rows", TWITTER.replace("\n", ",,\n\n,,,\n")));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void turnsWritesWithATtlIntoTimers(String content) {
        assertThat(Samples.rows("t.csv", content))
                .containsExactly(
                        new Row(0, Op.SCHEDULE, "a", 5 * S),
                        new Row(0, Op.SCHEDULE, "b,c", 2 * S),
                        Row.poll(S),
                        new Row(2 * S, Op.SCHEDULE, "b,c", 62 * S),
                        new Row(3 * S, Op.RESCHEDULE, "a", 13 * S),
                        Row.cancel(4 * S, "a"),
                        Row.cancel(5 * S, "b,c"),
                        new Row(6 * S, Op.SCHEDULE, "e", 36 * S),
                        Row.poll(7 * S));
    }

    @Test
    void keepsAKeyWithAStrayQuoteOnItsOwnLine() {
        assertThat(Samples.rows("t", "0,\"a,1,1,1,set,5\n0,b,set,9,1,1,1,set,5\n"))
                .extracting(Row::timer)
                .containsExactly("\"a", "b,set,9");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            6,f,1,1,1,set,5          | time goes back
            8,f,1,1,set,5            | too few cells
            8,f,1,1,1,touch,5        | unknown operation 'touch'
            8,f,1,1,1,set,-1         | negative
            8,f,1,1,1,set,9223372036 | 292 years
            8,f,1,1,1,set,soon       | not a number
            now,f,1,1,1,get,0        | not a number
            8,,1,1,1,set,5           | missing
            """)
    void namesTheLineAndTheCauseOfAFault(String row, String cause) {
        assertThatThrownBy(() -> Samples.rows("t", TWITTER + row + "\n")).hasMessageContainingAll("line 12", cause);
    }

    @Test
    void refusesAHeaderThatShowsOtherColumns() {
        assertThatThrownBy(() -> Samples.rows("t", ",time,key,ks,vs,client,op,ttl\n" + TWITTER))
                .hasMessageContainingAll("line 1", "in that order");
    }
}
