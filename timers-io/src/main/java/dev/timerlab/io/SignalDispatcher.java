package dev.timerlab.io;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The process's one handler of a signal, which passes it to every receiver that has subscribed. The previous handler is
 * restored when the last of them unsubscribes. It reaches {@code sun.misc.Signal} through method handles, because javac
 * gives a warning that cannot be suppressed for any mention of that class.
 */
final class SignalDispatcher {
    /**
     * The signals that the JVM needs, each with the reason. The JDK refuses only some of them itself. It lets a handler
     * take the others, and the JVM then misbehaves without any message.
     */
    private static final Map<String, String> RESERVED = Map.of(
            "SEGV", "the JVM uses it for null checks and safepoints",
            "BUS", "the JVM uses it to survive faults in mapped files",
            "FPE", "the JVM uses it to detect division by zero",
            "ILL", "the JVM uses it for traps in compiled code",
            "TRAP", "the JVM uses it for traps in compiled code",
            "QUIT", "the JVM uses it for thread dumps and to let tools attach",
            "USR2", "the JVM uses it to suspend threads",
            "PROF", "Flight Recorder and other profilers use it to take samples",
            "PIPE", "the JVM ignores it, so that the write throws an IOException",
            "XFSZ", "the JVM ignores it, so that the write throws an IOException");

    /** The variable that tells HotSpot to suspend threads with another signal than USR2, given by its number. */
    private static final String SUSPEND_SIGNAL_VARIABLE = "_JAVA_SR_SIGNUM";

    /** The key is the number because some signals have two names. The class's monitor guards this map. */
    private static final Map<Integer, SignalDispatcher> BY_NUMBER = new HashMap<>();

    private final List<Runnable> receivers = new CopyOnWriteArrayList<>();
    private final Object signal;
    private final Object previousHandler;

    private SignalDispatcher(Object signal) throws Throwable {
        this.signal = signal;
        MethodHandle deliver = MethodHandles.lookup()
                .findVirtual(SignalDispatcher.class, "deliver", methodType(void.class))
                .bindTo(this);
        previousHandler = install(MethodHandleProxies.asInterfaceInstance(
                handlerClass(), MethodHandles.dropArguments(deliver, 0, signal.getClass())));
    }

    /** Runs a receiver at each signal, on a thread of the JVM's, until it unsubscribes from the dispatcher returned. */
    static synchronized SignalDispatcher subscribe(String name, Runnable receiver) {
        String shortName = name.toUpperCase(Locale.ROOT).replaceFirst("^SIG", "");
        try {
            if (RESERVED.containsKey(shortName)) {
                throw new IllegalArgumentException(RESERVED.get(shortName));
            }
            Class<?> type = Class.forName("sun.misc.Signal");
            MethodHandles.Lookup lookup = MethodHandles.publicLookup();
            Object signal = lookup.findConstructor(type, methodType(void.class, String.class))
                    .invoke(shortName);
            int number = (int)
                    lookup.findVirtual(type, "getNumber", methodType(int.class)).invoke(signal);
            if (String.valueOf(number).equals(System.getenv(SUSPEND_SIGNAL_VARIABLE))) {
                throw new IllegalArgumentException(RESERVED.get("USR2") + ", as " + SUSPEND_SIGNAL_VARIABLE + " says");
            }
            SignalDispatcher dispatcher = BY_NUMBER.get(number);
            if (dispatcher == null) {
                dispatcher = new SignalDispatcher(signal);
                BY_NUMBER.put(number, dispatcher);
            }
            dispatcher.receivers.add(receiver);
            return dispatcher;
        } catch (IllegalArgumentException refused) {
            throw new IllegalArgumentException("cannot handle " + name + ": " + refused.getMessage(), refused);
        } catch (VirtualMachineError failure) {
            throw failure;
        } catch (Throwable failure) {
            throw new UnsupportedOperationException("signals need the module jdk.unsupported: " + failure, failure);
        }
    }

    void unsubscribe(Runnable receiver) {
        synchronized (SignalDispatcher.class) {
            if (receivers.remove(receiver) && receivers.isEmpty()) {
                BY_NUMBER.values().remove(this);
                try {
                    install(previousHandler);
                } catch (Throwable failure) {
                    throw new IllegalStateException("cannot restore the handler of " + signal, failure);
                }
            }
        }
    }

    void deliver() {
        receivers.forEach(Runnable::run);
    }

    private Object install(Object handler) throws Throwable {
        Class<?> type = signal.getClass();
        return MethodHandles.publicLookup()
                .findStatic(type, "handle", methodType(handlerClass(), type, handlerClass()))
                .invoke(signal, handler);
    }

    private static Class<?> handlerClass() throws ClassNotFoundException {
        return Class.forName("sun.misc.SignalHandler");
    }
}
