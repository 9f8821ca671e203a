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
 * The process's one handler of a signal, shared by all its receivers. The handler that it displaced comes back when the
 * last of them leaves. It reaches {@code sun.misc.Signal} by method handles, since javac warns of any mention of it.
 */
final class SignalRoute {
    /** By number, as some signals have two names. The class's monitor guards it. */
    private static final Map<Integer, SignalRoute> ROUTES = new HashMap<>();

    private final List<Runnable> receivers = new CopyOnWriteArrayList<>();
    private final Object signal;
    private final Object displaced;

    private SignalRoute(Object signal) throws Throwable {
        this.signal = signal;
        MethodHandle deliver = MethodHandles.lookup()
                .findVirtual(SignalRoute.class, "deliver", methodType(void.class))
                .bindTo(this);
        displaced = install(MethodHandleProxies.asInterfaceInstance(
                handlerClass(), MethodHandles.dropArguments(deliver, 0, signal.getClass())));
    }

    /** Runs a receiver at each signal, on a thread of the JVM's, until it is removed from the route returned. */
    static synchronized SignalRoute add(String name, Runnable receiver) {
        try {
            Class<?> type = Class.forName("sun.misc.Signal");
            MethodHandles.Lookup lookup = MethodHandles.publicLookup();
            Object signal = lookup.findConstructor(type, methodType(void.class, String.class))
                    .invoke(name.toUpperCase(Locale.ROOT).replaceFirst("^SIG", ""));
            int number = (int)
                    lookup.findVirtual(type, "getNumber", methodType(int.class)).invoke(signal);
            SignalRoute route = ROUTES.get(number);
            if (route == null) {
                route = new SignalRoute(signal);
                ROUTES.put(number, route);
            }
            route.receivers.add(receiver);
            return route;
        } catch (IllegalArgumentException refused) {
            throw new IllegalArgumentException("cannot handle " + name + ": " + refused.getMessage(), refused);
        } catch (Throwable failure) {
            throw new UnsupportedOperationException("signals need the module jdk.unsupported: " + failure, failure);
        }
    }

    void remove(Runnable receiver) {
        synchronized (SignalRoute.class) {
            if (receivers.remove(receiver) && receivers.isEmpty()) {
                ROUTES.values().remove(this);
                try {
                    install(displaced);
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
