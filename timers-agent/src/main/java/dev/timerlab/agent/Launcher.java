package dev.timerlab.agent;

import dev.timerlab.agent.hook.Privileges;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.Objects;

/** Defines the bridge, which must exist before any class that refers to it is loaded, and starts a recording. */
public final class Launcher {
    private static final String BRIDGE = "java.lang.TimerLabHooks";

    private Launcher() {}

    /** Is called by {@link Agent}, in the agent's own class loader. */
    public static void launch(String options, Instrumentation instrumentation, boolean attached, long freeBytes) {
        Options parsed = Options.parse(options);
        Privileges.use(instrumentation);
        Privileges.run(() -> {
            defineBridge();
            return Recording.start(parsed, instrumentation, attached, freeBytes);
        });
    }

    private static void defineBridge() {
        try {
            Class.forName(BRIDGE, false, null);
        } catch (ClassNotFoundException firstRecording) {
            Privileges.open(Object.class);
            try (InputStream code = Launcher.class.getClassLoader().getResourceAsStream(BRIDGE)) {
                MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
                        .defineClass(Objects.requireNonNull(code).readAllBytes());
            } catch (IOException | IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
