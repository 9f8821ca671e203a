package dev.timerlab.bench.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.TimerQueue;
import dev.timerlab.bench.harness.subject.Jars;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/** These queues leave their JVM fit for use, so they are played in this one, which is much quicker. */
class PlantedFaultsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(
            mode = Mode.EXCLUDE,
            names = {"NONE", "COARSE"})
    void aFaultIsPrintedAsAShortTestThatOnlyARightQueuePasses(Quirk fault) throws Exception {
        VerifyResult result = verify(fault, script -> script instanceof Script.Listed);
        assertThat(result.passed()).isFalse();
        assertThat(result.text()).startsWith("FAIL " + fault + " " + fault.breaks.verdict);
        String code = result.text().substring(result.text().indexOf("\n\n"));
        assertThat(code.lines().filter(line -> line.contains("queue."))).hasSizeLessThanOrEqualTo(7);

        try (URLClassLoader loader = compile(code)) {
            @SuppressWarnings("unchecked")
            var test = (Consumer<TimerQueue<Object>>)
                    loader.loadClass("Pasted").getConstructor().newInstance();
            assertThatThrownBy(() -> test.accept(new QuirkyQueue<>(fault)))
                    .matches(thrown -> thrown instanceof AssertionError == (fault.breaks != FailureKind.THROWS));
            test.accept(new QuirkyQueue<>(Quirk.NONE));
        }
    }

    @Test
    void everyLibertyThatTheContractAllowsPasses() {
        assertThat(verify(Quirk.COARSE, script -> true))
                .isEqualTo(new VerifyResult(true, "PASS COARSE (resolution 1000, seed 7)"));
    }

    @ParameterizedTest
    @EnumSource(names = {"RESCHEDULE_KEEPS_ITS_PLACE", "CLOCK_NEVER_STEPS_BACK", "SPINS", "EXPIRES_A_BATCH"})
    void randomScriptsAloneFindAndShrinkAFaultAlikeForOneSeed(Quirk fault) {
        VerifyResult result = verifyAtRandom(fault);
        assertThat(result.passed()).isFalse();
        assertThat(result.text().lines().filter(line -> line.contains("queue.")))
                .hasSizeLessThanOrEqualTo(7);
        assertThat(verifyAtRandom(fault)).isEqualTo(result);
    }

    private static VerifyResult verifyAtRandom(Quirk quirk) {
        AtomicBoolean reached = new AtomicBoolean();
        return verify(quirk, script -> {
            reached.compareAndSet(false, script instanceof RandomScript);
            return reached.get();
        });
    }

    private static VerifyResult verify(Quirk quirk, Predicate<Script> played) {
        FailureDescriber describer = new FailureDescriber(null, quirk.name());
        ScriptRunner here =
                (script, shortTimeout) -> new ScriptPlayer(() -> new QuirkyQueue<>(quirk), new ScriptPosition())
                        .play(played.test(script) ? script.steps() : List.of(), describer);
        return new Verifier(new VerifyTarget(null, quirk.name(), "given"), here, 7).verify();
    }

    private URLClassLoader compile(String code) throws Exception {
        String source = """
                public class Pasted implements java.util.function.Consumer<dev.timerlab.TimerQueue<Object>> {
                    public void accept(dev.timerlab.TimerQueue<Object> given) { %s
                    }
                }""".formatted(code.replace("given.schedule", "dev.timerlab.TimerQueues.create().schedule"));
        return new URLClassLoader(new URL[] {
            Jars.compile(folder, Map.of("Pasted", source)).toUri().toURL()
        });
    }
}
