package dev.timerlab.agent;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.Objects;

/** Defines the {@link Bridge}, which must exist before any class that refers to it is loaded, and starts a recording. */
public final class Launcher {
    private static final String BRIDGE = "java.lang.TimerLabBridge";

    private Launcher() {}

    /** Is called by {@link Agent}, in the agent's own class loader. */
    public static void launch(String options, Instrumentation instrumentation, boolean attached)
            throws IOException, ReflectiveOperationException {
        Options parsed = Options.parse(options);
        Fields.useForOpening(instrumentation);
        try {
            Class.forName(BRIDGE, false, null);
        } catch (ClassNotFoundException firstRecording) {
            defineBridge();
        }
        Recording.start(parsed, instrumentation, attached);
    }

    private static void defineBridge() throws IOException, IllegalAccessException {
        Fields.open(Object.class);
        try (InputStream code = Launcher.class.getResourceAsStream("/" + BRIDGE.replace('.', '/') + ".class")) {
            MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
                    .defineClass(Objects.requireNonNull(code).readAllBytes());
        }
    }
}
