package dev.timerlab.agent.service;

import java.util.List;
import java.util.concurrent.ForkJoinPool;

/** The timed waits of virtual threads from JDK 25 on. The hooks of {@link ForkJoinDelays} report them. */
final class VirtualThreadDelays implements ServiceKind {
    static final String KIND = "virtual-threads";

    /** A carrier sets these timers once its virtual thread has left it, and no other code sees a carrier as its thread. */
    static final String CARRIER = "jdk.internal.misc.CarrierThread";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public List<Hook> hooks() {
        return List.of();
    }

    @Override
    public String className(Object service, Object timer) {
        return ForkJoinPool.class.getName();
    }
}
