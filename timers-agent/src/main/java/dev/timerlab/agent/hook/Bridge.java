package dev.timerlab.agent.hook;

import org.jspecify.annotations.Nullable;

/**
 * What hooked code calls. The build renames it to {@code java.lang.TimerLabHooks}, where every class loader and module can
 * see it, so it refers to no other class of the agent.
 */
public abstract class Bridge {
    /** Where calls go, or null if nothing is being recorded. */
    public static volatile @Nullable Bridge current;

    protected Bridge() {}

    /** Is called by hooked code, with the operands of the hook that has this number. */
    public static void call(Object first, Object second, Object third, long number, int hook) {
        Bridge bridge = current;
        if (bridge != null) {
            bridge.dispatch(first, second, third, number, hook);
        }
    }

    /** Handles a call, and throws nothing. */
    protected abstract void dispatch(Object first, Object second, Object third, long number, int hook);
}
