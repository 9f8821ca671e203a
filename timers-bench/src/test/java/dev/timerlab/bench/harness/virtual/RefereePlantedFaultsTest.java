package dev.timerlab.bench.harness.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.harness.subject.QuirkySubjects;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.verify.Quirk;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The faulty queues that test the verifier, run past the referee. It sees only faults that change what fires and when
 * under a workload. The others need calls that no workload makes, such as {@code clear}, or times that none reaches.
 */
class RefereePlantedFaultsTest {
    @ParameterizedTest
    @CsvSource({
        "FIRES_ONE_EARLY, hold[mean=1us], 100, 1 ns early",
        "COARSER_THAN_IT_SAYS, hold, 100, yet asks for a poll",
        "TIES_LAST_IN_FIRST_OUT, all-equal, 100, out of order",
        "RESCHEDULE_KEEPS_ITS_PLACE, nginx, 1000, out of order",
        "SEQUENCE_OF_16_BITS, all-equal, 40000, out of order",
        "STALE_HINT_AFTER_RESCHEDULE, retry-backoff, 100, had not fired by",
        "SPINS, hold, 100, yet asks for a poll",
        "ID_ZERO, rpc, 100, cancel answered false",
        "IDS_OF_8_BITS, hold, 300, its size is",
        "IDS_OF_16_BITS, all-equal, 70000, its size is",
        "LOSES_A_TIMER_PAST_4096, hold, 5000, its size is"
    })
    void aFaultThatAWorkloadExposesIsCaught(Quirk fault, String workload, int size, String message) {
        assertThatThrownBy(() -> run(fault, workload, size))
                .isInstanceOf(WrongFiring.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @MethodSource("dev.timerlab.bench.harness.workload.Workloads#realistic")
    void everyLibertyThatTheContractAllowsPasses(String workload) {
        int size = Workloads.named(workload).sizeFor(100).orElseThrow();
        assertThat(run(Quirk.COARSE, workload, size).maxLateness()).isLessThan(1000);
    }

    private static RefereeCounts run(Quirk quirk, String workload, int size) {
        return Refereed.run("binary-heap", Workloads.named(workload), size, replaced -> QuirkySubjects.of(quirk));
    }
}
