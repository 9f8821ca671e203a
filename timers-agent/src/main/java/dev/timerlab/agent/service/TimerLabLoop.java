package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.FIRST_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.SECOND_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.THIRD_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** TimerLab's own loop, and so both drop-ins, through the probe that a loop has for this. Loops on another clock are left out. */
final class TimerLabLoop implements ServiceKind {
    private static final String PROBE = "timerlab.internal.LoopProbe";

    private final FieldReader serviceClass = new FieldReader("serviceClass");
    private final FieldReader origin = new FieldReader("origin");
    private final FieldReader threadName = new FieldReader("threadName");
    private final Reporter reporter;

    TimerLabLoop(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "timerlab-loop";
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.in(PROBE, "<init>").atReturn(THIS).call(this::created),
                Hook.in(PROBE, "scheduled")
                        .atEntry(THIS, FIRST_ARGUMENT, SECOND_ARGUMENT, THIRD_ARGUMENT)
                        .handle(this::scheduled),
                Hook.in(PROBE, "moved")
                        .atEntry(THIS, FIRST_ARGUMENT, SECOND_ARGUMENT)
                        .handle((probe, timer, none, deadline) -> reporter.moved(
                                reporter.find(probe),
                                Reporter.key(timer),
                                originOf(probe).orElse(0),
                                deadline)),
                Hook.in(PROBE, "cancelled")
                        .atEntry(THIS, FIRST_ARGUMENT)
                        .callWithBoth((probe, timer) -> report(Event.CANCEL, probe, timer)),
                Hook.in(PROBE, "started")
                        .atEntry(THIS, FIRST_ARGUMENT)
                        .callWithBoth((probe, timer) -> report(Event.FIRE, probe, timer)),
                Hook.in(PROBE, "finished")
                        .atEntry(THIS, FIRST_ARGUMENT, SECOND_ARGUMENT)
                        .handle((probe, timer, none, died) ->
                                report(died == 0 ? Event.DONE : Event.THROW, probe, timer)));
    }

    @Override
    public String className(Object probe) {
        return (String) serviceClass.require(probe);
    }

    @Override
    public Map<String, Object> settings(Object probe) {
        Object name = threadName.get(probe);
        return name == null ? Map.of() : Map.of("thread", name);
    }

    private void created(Object probe) {
        if (originOf(probe).isPresent()) {
            reporter.created(this, probe);
        }
    }

    private void scheduled(Object probe, Object timer, Object task, long deadline) {
        long now = System.nanoTime();
        OptionalLong since = originOf(probe);
        if (since.isPresent()) {
            reporter.scheduled(
                    reporter.inUse(this, probe), now, Reporter.key(timer), since.getAsLong(), deadline, task);
        }
    }

    private void report(Event event, Object probe, Object timer) {
        reporter.report(event, reporter.find(probe), Reporter.key(timer));
    }

    private OptionalLong originOf(Object probe) {
        return (OptionalLong) origin.require(probe);
    }
}
