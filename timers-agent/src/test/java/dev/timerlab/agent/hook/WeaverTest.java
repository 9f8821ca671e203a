package dev.timerlab.agent.hook;

import static dev.timerlab.agent.hook.Hook.Operand.CALL_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.FIRST_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.RESULT;
import static dev.timerlab.agent.hook.Hook.Operand.SECOND_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.agent.hook.Hook.Point;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Hooks a class, loads the result so that the JVM verifies it, and runs it. */
class WeaverTest {
    private static final Hook.Site WORK = Hook.in("Sample", "apply\\(Ljava/util/function/LongSupplier;\\).*");

    private final List<String> calls = new ArrayList<>();

    /** It has a branch and handlers, so it has stack map frames. */
    public static final class Sample implements Function<LongSupplier, String> {
        @Override
        public String apply(LongSupplier task) {
            try {
                return task.getAsLong() > 0 ? "positive" : "other";
            } catch (IllegalStateException caught) {
                return "caught";
            }
        }

        @Override
        public String toString() {
            return "sample";
        }
    }

    @AfterEach
    void stop() {
        Bridge.current = null;
    }

    @Test
    void eachPlaceGetsItsOperandsAndTheResultIsUnchanged() throws Exception {
        Function<LongSupplier, String> sample = hooked(
                WORK.atEntry(THIS),
                WORK.beforeCall("getAsLong", THIS),
                WORK.afterCall("getAsLong", RESULT, THIS),
                WORK.atReturn(RESULT));
        assertThat(sample.apply(() -> 1L << 40)).isEqualTo("positive");
        assertThat(calls).containsExactly("0 sample 0", "1 sample 0", "2 sample 1099511627776", "3 positive 0");
    }

    @Test
    void aCallsReceiverIsStillThereAfterIt() throws Exception {
        LongSupplier task = () -> 0;
        assertThat(hooked(WORK.atEntry(FIRST_ARGUMENT), WORK.afterCall("getAsLong", CALL_ARGUMENT))
                        .apply(task))
                .isEqualTo("other");
        assertThat(calls).containsExactly("0 " + task + " 0", "1 " + task + " 0");
    }

    @Test
    void aFailedCallIsReportedOnceWhetherOrNotTheMethodCatchesIt() throws Exception {
        Function<LongSupplier, String> sample = hooked(WORK.onFailedCall("getAsLong"));
        assertThat(sample.apply(() -> 1)).isEqualTo("positive");
        assertThat(sample.apply(() -> {
                    throw new IllegalStateException();
                }))
                .isEqualTo("caught");
        assertThatThrownBy(() -> sample.apply(() -> Long.parseLong("x"))).isInstanceOf(NumberFormatException.class);
        assertThat(calls).containsExactly("0 sample 0", "0 sample 0");
    }

    @Test
    void aHookNeverMatchesTheCallsOfAnother() throws Exception {
        Weaver weaver = new Weaver(code());
        assertThat(weaver.add(WORK.atEntry().call(none -> {}), 0)).isTrue();
        assertThat(weaver.add(WORK.beforeCall("call").call(none -> {}), 1)).isFalse();
    }

    @Test
    void aHookThatDoesNotFitIsRefusedBeforeItCanBreakTheClass() {
        assertThatThrownBy(() -> hooked(WORK.atEntry(SECOND_ARGUMENT))).hasMessageContaining("unknown form");
        assertThatThrownBy(() -> hooked(Hook.in("Sample", "<init>").atReturn(RESULT)))
                .hasMessageContaining("unknown form");
    }

    @Test
    void aClassOfAFutureJdkKeepsItsVersion() throws IOException {
        byte[] future = code();
        future[7] = 120;
        assertThat(new Weaver(future).code()[7]).isEqualTo((byte) 120);
    }

    @SuppressWarnings("unchecked")
    private Function<LongSupplier, String> hooked(Point... points) throws Exception {
        Weaver weaver = new Weaver(code());
        for (int number = 0; number < points.length; number++) {
            assertThat(weaver.add(points[number].call(none -> {}), number)).isTrue();
        }
        byte[] code = weaver.code();
        Bridge.current = new Bridge() {
            @Override
            protected void dispatch(Object first, Object second, Object third, long number, int hook) {
                calls.add(hook + " " + first + " " + number);
            }
        };
        Class<?> type = new ClassLoader(getClass().getClassLoader()) {
            Class<?> define() {
                return defineClass(Sample.class.getName(), code, 0, code.length);
            }
        }.define();
        return (Function<LongSupplier, String>) type.getConstructor().newInstance();
    }

    private static byte[] code() throws IOException {
        try (InputStream in = Sample.class.getResourceAsStream("WeaverTest$Sample.class")) {
            return in.readAllBytes();
        }
    }
}
