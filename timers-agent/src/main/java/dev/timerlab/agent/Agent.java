package dev.timerlab.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Objects;

/**
 * The agent's entry points. The JVM puts the agent's jar on the program's class path, so Byte Buddy and TimerLab's library
 * are in a folder of that jar, where the program cannot see them. Everything else runs in a class loader of its own.
 *
 * <p>This class alone is compiled for Java 8, so that it can tell an old JVM what is wrong and let its program run.
 */
public final class Agent {
    private static final int OLDEST_JDK = 17;

    private Agent() {}

    /** Starts recording with the program. A failure is printed, and the program runs unrecorded. */
    public static void premain(String options, Instrumentation instrumentation) {
        start(options, instrumentation, false);
    }

    /** Starts recording a running program. */
    public static void agentmain(String options, Instrumentation instrumentation) {
        start(options, instrumentation, true);
    }

    private static void start(String options, Instrumentation instrumentation, boolean attached) {
        String problem = "";
        try {
            launch(Objects.toString(options, ""), instrumentation, attached);
        } catch (Exception | LinkageError failure) {
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            problem = String.valueOf(cause instanceof IllegalArgumentException ? cause.getMessage() : cause);
            if (!attached) {
                System.err.println("timerlab: nothing is recorded: " + problem);
            }
        }
        if (attached) {
            // The tool that attached reads this. An exception would print a stack trace in the program's log.
            System.setProperty("timerlab.agent.problem", problem);
        }
    }

    private static void launch(String options, Instrumentation instrumentation, boolean attached) throws Exception {
        String version = System.getProperty("java.specification.version");
        if (Double.parseDouble(version) < OLDEST_JDK) {
            throw new IllegalArgumentException(
                    "this is JDK " + version + ", and the agent needs JDK " + OLDEST_JDK + " or later");
        }
        URL jar = Agent.class.getProtectionDomain().getCodeSource().getLocation();
        URL[] path = {jar, URI.create("jar:" + jar + "!/libraries/").toURL()};
        // The bootstrap loader is the parent, so none of the program's classes is in sight.
        new URLClassLoader(path, null)
                .loadClass("dev.timerlab.agent.Launcher")
                .getMethod("launch", String.class, Instrumentation.class, boolean.class)
                .invoke(null, options, instrumentation, attached);
    }
}
