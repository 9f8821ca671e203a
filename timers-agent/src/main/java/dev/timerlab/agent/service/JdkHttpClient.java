package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.CALL_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.FIRST_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connect, request and idle timeouts of the JDK's {@code HttpClient}, which its selector's thread runs. */
final class JdkHttpClient implements ServiceKind {
    private static final String CLIENT = "jdk.internal.net.http.HttpClientImpl";

    private final FieldReader id = new FieldReader("id");
    private final FieldReader duration = new FieldReader("duration");
    private final FieldReader selector = new FieldReader("selmgr");
    private final Reporter reporter;

    JdkHttpClient(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "http-client";
    }

    @Override
    public List<Hook> hooks() {
        Hook.Site run = Hook.in(CLIENT, "purgeTimeoutsAndReturnNextDeadline");
        return List.of(
                Hook.in(CLIENT, "<init>").atReturn(THIS).call(client -> reporter.created(this, client)),
                Hook.in(CLIENT, "registerTimer").atEntry(THIS, FIRST_ARGUMENT).callWithBoth(this::scheduled),
                Hook.in(CLIENT, "cancelTimer")
                        .atEntry(THIS, FIRST_ARGUMENT)
                        .callWithBoth((client, timer) ->
                                reporter.report(Event.CANCEL, reporter.find(client), id.number(timer))),
                run.beforeCall("handle", THIS, CALL_ARGUMENT)
                        .callWithBoth((client, timer) -> reporter.startRun(reporter.find(client), id.number(timer))),
                run.afterCall("handle", THIS).call(this::finished),
                run.onFailedCall("handle").call(this::finished),
                Hook.in(CLIENT, "stop").atReturn(THIS).call(reporter::ended));
    }

    @Override
    public String className(Object client) {
        return "java.net.http.HttpClient";
    }

    @Override
    public @Nullable Object thread(Object client) {
        return selector.get(client);
    }

    private void scheduled(Object client, Object timer) {
        long now = System.nanoTime();
        long delay = NANOSECONDS.convert((Duration) duration.require(timer));
        reporter.scheduled(reporter.inUse(this, client), now, id.number(timer), now, delay, timer);
    }

    private void finished(Object client) {
        reporter.finishRun(reporter.find(client), Event.DONE);
    }
}
