package dev.timerlab.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Raises SIGWINCH in this JVM, which does no harm if nothing handles it. */
@DisabledOnOs(OS.WINDOWS)
class SignalsTest {
    private final BlockingQueue<String> calls = new LinkedBlockingQueue<>();

    @Test
    void everyWatchIsCalledOnItsLoopAndTheLastToLeaveRestoresTheHandler() throws Exception {
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        Object original = install(Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {handlerType},
                (proxy, method, args) -> calls.add("before")));
        IoLoop first = IoLoop.open().start();
        IoLoop second = IoLoop.open().start();
        try (first;
                second) {
            SignalWatch a = watch(first, "WINCH", "a");
            watch(first, "SIGWINCH", "b");
            watch(second, "winch", "c");
            raise();
            assertThat(List.of(calls.take(), calls.take(), calls.take())).containsExactlyInAnyOrder("a", "b", "c");

            a.close();
            a.close();
            second.close();
            raise();
            assertThat(calls.take()).isEqualTo("b");

            first.timers().stopNow();
            first.close();
            raise();
            assertThat(calls.take()).isEqualTo("before");
            assertThat(calls).isEmpty();
            assertThatThrownBy(() -> watch(first, "WINCH", "late")).isInstanceOf(RejectedExecutionException.class);
        } finally {
            install(original);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NOSUCH",
                "KILL",
                "SEGV",
                "",
                "USR2",
                "sigusr2",
                "SIGSIGUSR2",
                "BUS",
                "FPE",
                "ILL",
                "TRAP",
                "QUIT",
                "PROF",
                "PIPE",
                "XFSZ"
            })
    void aSignalThatCannotBeHandledIsRefusedByName(String name) {
        try (IoLoop loop = IoLoop.open()) {
            assertThatThrownBy(() -> loop.onSignal(name, () -> {}))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageStartingWith("cannot handle " + name);
        }
    }

    private SignalWatch watch(IoLoop loop, String signal, String label) {
        return loop.onSignal(signal, () -> calls.add(loop.timers().inLoop() ? label : "off the loop"));
    }

    private static Object winch() throws ReflectiveOperationException {
        return Class.forName("sun.misc.Signal").getConstructor(String.class).newInstance("WINCH");
    }

    private static Object install(Object handler) throws ReflectiveOperationException {
        Class<?> type = winch().getClass();
        return type.getMethod("handle", type, Class.forName("sun.misc.SignalHandler"))
                .invoke(null, winch(), handler);
    }

    private static void raise() throws ReflectiveOperationException {
        Class<?> type = winch().getClass();
        type.getMethod("raise", type).invoke(null, winch());
    }
}
