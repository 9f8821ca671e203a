package dev.timerlab.agent.tracking;

import java.util.List;
import java.util.Map;

/**
 * Where a service was made.
 *
 * @param frame the innermost frame of the program's own code; empty if that is unknown
 * @param framework the one that made the service on the program's behalf; empty if none did
 */
public record CreationSite(String frame, String framework) {
    /** That of a service which was made before the agent attached. */
    static final CreationSite UNKNOWN = new CreationSite("", "");

    private static final List<String> PLATFORM =
            List.of("java.", "jdk.", "sun.", "kotlin.", "kotlinx.", "scala.", "akka.");

    /** These may be anywhere in a name, since libraries are often shaded. */
    private static final List<String> LIBRARIES = List.of(
            "io.netty.",
            "org.apache.pekko.",
            "kafka.server.util.timer.",
            "okio.",
            "okhttp3.",
            "timerlab.agent.",
            "timerlab.concurrent.",
            "timerlab.internal.",
            "timerlab.io.",
            "timerlab.loop.",
            "timerlab.netty.");

    private static final Map<String, String> FRAMEWORKS = Map.of(
            "org.springframework.", "Spring", "reactor.", "Reactor", "io.grpc.", "gRPC", "io.lettuce.", "Lettuce");

    /** Finds the site in the stack of a service's constructor. Without a frame of the program's, a framework's will do. */
    static CreationSite in(StackTraceElement[] stack, Class<?> service) {
        CreationSite site = UNKNOWN;
        for (StackTraceElement frame : stack) {
            String framework = frameworkOf(frame.getClassName());
            if (framework.isEmpty() && !isLibrary(frame.getClassName()) && !isConstructor(frame, service)) {
                return new CreationSite(text(frame), site.framework);
            }
            if (site.framework.isEmpty() && !framework.isEmpty()) {
                site = new CreationSite(text(frame), framework);
            }
        }
        return site;
    }

    private static String frameworkOf(String className) {
        for (Map.Entry<String, String> framework : FRAMEWORKS.entrySet()) {
            if (className.startsWith(framework.getKey())) {
                return framework.getValue();
            }
        }
        return "";
    }

    private static boolean isLibrary(String className) {
        boolean found = false;
        for (String start : PLATFORM) {
            found |= className.startsWith(start);
        }
        for (String part : LIBRARIES) {
            found |= className.startsWith(part) || className.contains("." + part);
        }
        return found;
    }

    private static boolean isConstructor(StackTraceElement frame, Class<?> service) {
        boolean found = false;
        for (Class<?> type = service; type != null; type = type.getSuperclass()) {
            found |= type.getName().equals(frame.getClassName());
        }
        return found && frame.getMethodName().equals("<init>");
    }

    private static String text(StackTraceElement frame) {
        String file = frame.getFileName() == null ? "Unknown Source" : frame.getFileName();
        String line = frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber();
        return frame.getClassName() + "." + frame.getMethodName() + "(" + file + line + ")";
    }
}
