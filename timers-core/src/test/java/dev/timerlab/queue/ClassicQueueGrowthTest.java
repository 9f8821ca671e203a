package dev.timerlab.queue;

import static dev.timerlab.queue.RecordPages.PAGE_SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a classic queue resizes its structure, and what it does if there is no memory for that. */
class ClassicQueueGrowthTest {
    /** A structure that orders nothing, and records the sizes that it is given. */
    private static final class ResizeRecorder extends ClassicQueue<String> {
        final List<Integer> sizes = new ArrayList<>();
        boolean heapIsFull;

        @Override
        protected void resize(int indices) {
            if (heapIsFull) {
                throw new OutOfMemoryError("simulated");
            }
            sizes.add(indices);
        }

        @Override
        protected void insert(int index, long deadline) {}

        @Override
        protected void remove(int index) {}

        @Override
        protected int first(long now) {
            return NONE;
        }
    }

    private final ResizeRecorder queue = new ResizeRecorder();

    @Test
    void theStructureFollowsTheTableAndGrowsByAtLeastAQuarter() {
        schedule(21_000);
        assertThat(queue.sizes)
                .containsExactly(64, 128, 256, 512, 1024, 2048, 4096, 8192, 12_288, 16_384, 20_480, 25_600);
    }

    @Test
    void aScheduleThatCannotGrowTheStructureLeavesNoTimer() {
        schedule(64);
        queue.heapIsFull = true;
        assertThatThrownBy(() -> schedule(1)).isInstanceOf(OutOfMemoryError.class);
        assertThat(queue.size()).isEqualTo(64);
        queue.heapIsFull = false;
        schedule(1);
        assertThat(queue.sizes).containsExactly(64, 128);
    }

    @ParameterizedTest
    @CsvSource({"8000, 8192", "9000, 4096"})
    void clearingShrinksAStructureOfOverTwiceTheTable(int peak, int lastSize) {
        schedule(peak);
        queue.clear();
        assertThat(queue.sizes).endsWith(lastSize);
    }

    @Test
    void aShrinkThatFindsNoMemoryKeepsTheLargerStructure() {
        schedule(17_000);
        queue.heapIsFull = true;
        queue.clear();
        assertThat(queue.sizes).endsWith(20_480);
        queue.heapIsFull = false;
        queue.clear();
        assertThat(queue.sizes).endsWith(20_480, PAGE_SIZE);
    }

    private void schedule(int count) {
        IntStream.range(0, count).forEach(i -> queue.schedule(i, "timer"));
    }
}
