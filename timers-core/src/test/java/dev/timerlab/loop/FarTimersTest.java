package dev.timerlab.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FarTimersTest {
    private static final int COUNT = 20_000;
    private static final long FAR = SECONDS.toNanos(30);

    private final VirtualClock clock = new VirtualClock(0);
    private final TimerLoop loop = TimerLoop.builder().clock(clock).build();
    private final List<LoopTimer> filed = new ArrayList<>();
    private final FarTimers far = new FarTimers(clock, loop.pending, this::file);

    private int room = Integer.MAX_VALUE;

    @Test
    void onlyFarTimersAreTakenAndOnlyWhenThereAreMany() {
        assertThat(far.offer(timer(FAR), FAR, FarTimers.MANY - 1)).isFalse();
        assertThat(far.offer(timer(1000), 1000, FarTimers.MANY)).isFalse();
        assertThat(far.offer(timer(FAR), FAR, FarTimers.MANY)).isTrue();
    }

    @Test
    void timersAreFiledInOrderInSmallStepsBeforeTheFirstIsDue() {
        List<LoopTimer> timers = fill();
        assertThat(far.nextStepTime()).isBetween(FAR - SECONDS.toNanos(1), FAR - MILLISECONDS.toNanos(100));
        clock.advanceTo(far.nextStepTime());
        far.step();
        assertThat(filed).hasSizeBetween(1, COUNT / 4);

        LoopTimer sameDeadline = timer(FAR);
        assertThat(far.offer(sameDeadline, FAR, 0)).isTrue();
        timers.add(sameDeadline);
        stepUntil(clock.now());
        assertThat(filed).isEqualTo(timers);
        assertThat(far.nextStepTime()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aLateLoopFilesThemAllInOneStepEvenInTheMiddleOfASweep() {
        List<LoopTimer> timers = fill();
        cancel(timers.remove(5));
        far.step();
        clock.advanceTo(FAR);
        far.step();
        assertThat(filed).isEqualTo(timers);
    }

    @Test
    void cancelledTimersAreDroppedAndNeverFiled() {
        List<LoopTimer> timers = fill();
        timers.subList(0, COUNT - 1).forEach(this::cancel);
        stepUntil(0);
        assertThat(held()).containsExactly(timers.get(COUNT - 1));

        cancel(timers.get(COUNT - 1));
        stepUntil(WakeupGate.CLEANUP_NANOS);
        assertThat(held()).isEmpty();
        assertThat(far.nextStepTime()).isEqualTo(Long.MAX_VALUE);
        assertThat(filed).isEmpty();
    }

    @Test
    void aQueueWithNoRoomLosesNoTimer() {
        List<LoopTimer> timers = fill();
        clock.advanceTo(FAR);
        room = 1500;
        assertThatThrownBy(far::step).isInstanceOf(OutOfMemoryError.class);
        assertThat(held()).endsWith(timers.subList(1500, COUNT).toArray(LoopTimer[]::new));
        room = COUNT;
        far.step();
        assertThat(filed).isEqualTo(timers);
    }

    private List<LoopTimer> fill() {
        List<LoopTimer> timers = new ArrayList<>();
        IntStream.range(0, COUNT).forEach(i -> timers.add(timer(FAR + i % 3)));
        assertThat(timers).allMatch(timer -> far.offer(timer, timer.due(), FarTimers.MANY));
        far.step();
        return timers;
    }

    private LoopTimer timer(long deadline) {
        return loop.scheduleAt(() -> {}, deadline);
    }

    private void cancel(LoopTimer timer) {
        timer.cancel();
        assertThat(far.noteCancel()).isTrue();
    }

    private void stepUntil(long time) {
        while (far.nextStepTime() <= time) {
            clock.advanceTo(Math.max(clock.now(), far.nextStepTime()));
            far.step();
        }
    }

    private List<LoopTimer> held() {
        List<LoopTimer> timers = new ArrayList<>();
        far.forEach(timers::add);
        return timers;
    }

    private void file(LoopTimer timer) {
        if (filed.size() == room) {
            throw new OutOfMemoryError("injected");
        }
        filed.add(timer);
        timer.setId(filed.size());
    }
}
