package dev.timerlab.agent;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.security.AllPermission;
import java.security.PermissionCollection;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The agent's entry points. The JVM puts the agent's jar on the program's class path, so the libraries are in a folder of
 * that jar, where the program cannot see them. Everything else runs in a class loader of its own.
 *
 * <p>This class alone is compiled for Java 8, so that it can tell an old JVM what is wrong and let its program run.
 */
public final class Agent {
    private static final int OLDEST_JDK = 17;
    private static final long LEAST_FREE_BYTES = 3 << 20;

    /** The tool that attaches adds this option, with a file in which it looks for the reason of a failure. */
    private static final String REPORT = ",report=";

    /** It serves every recording of this JVM, since the jar may be gone by the time of the second. */
    private static @Nullable ClassLoader loader;

    private Agent() {}

    /** Starts recording with the program. A failure is printed, and the program runs unrecorded. */
    public static void premain(String options, Instrumentation instrumentation) {
        start(Objects.toString(options, ""), instrumentation, false);
    }

    /** Starts recording a running program. */
    public static void agentmain(String options, Instrumentation instrumentation) {
        start(Objects.toString(options, ""), instrumentation, true);
    }

    private static synchronized void start(String options, Instrumentation instrumentation, boolean attached) {
        int report = attached ? options.lastIndexOf(REPORT) : -1;
        try {
            launch(report < 0 ? options : options.substring(0, report), instrumentation, attached);
        } catch (Exception | Error failure) {
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            String problem = String.valueOf(cause instanceof IllegalArgumentException ? cause.getMessage() : cause);
            if (report < 0 || !write(problem, options.substring(report + REPORT.length()))) {
                System.err.println("timerlab: nothing is recorded: " + problem);
            }
        }
    }

    private static void launch(String options, Instrumentation instrumentation, boolean attached) throws Exception {
        String version = System.getProperty("java.specification.version");
        if (Double.parseDouble(version) < OLDEST_JDK) {
            throw new IllegalArgumentException(
                    "this is JDK " + version + ", and the agent needs JDK " + OLDEST_JDK + " or later");
        }
        Runtime runtime = Runtime.getRuntime();
        long free = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
        if (free < LEAST_FREE_BYTES) {
            throw new IllegalArgumentException("less than 3 MB of the heap is free at the moment");
        }
        if (loader == null) {
            try {
                loader = new Loader(new File(Agent.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()));
            } catch (SecurityException refused) {
                throw new IllegalArgumentException("the program's security manager does not allow an agent", refused);
            }
        }
        loader.loadClass("dev.timerlab.agent.Launcher")
                .getMethod("launch", String.class, Instrumentation.class, boolean.class, long.class)
                .invoke(null, options, instrumentation, attached, free);
    }

    private static boolean write(String problem, String file) {
        try (OutputStream out = new FileOutputStream(file)) {
            out.write(problem.getBytes(StandardCharsets.UTF_8));
            return true;
        } catch (IOException | SecurityException cannotReport) {
            return false;
        }
    }

    /**
     * Holds the jar's classes in memory. Its parent is the bootstrap loader, so none of the program's classes is in sight.
     * The classes keep their permissions if the program installs a security manager later.
     */
    static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes = new HashMap<>();
        private final ProtectionDomain domain;

        Loader(File jar) throws IOException {
            super(null);
            PermissionCollection permissions = new AllPermission().newPermissionCollection();
            permissions.add(new AllPermission());
            domain = new ProtectionDomain(null, permissions);
            try (ZipFile zip = new ZipFile(jar)) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (entry.getName().endsWith(".class")) {
                        byte[] code = new byte[(int) entry.getSize()];
                        new DataInputStream(zip.getInputStream(entry)).readFully(code);
                        String path = entry.getName().replace("libraries/", "").replace(".class", "");
                        classes.put(path.replace('/', '.'), code);
                    }
                }
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, code, 0, code.length, domain);
        }

        /** Gives the code of a class that is not this loader's to define. */
        @Override
        public @Nullable InputStream getResourceAsStream(String className) {
            byte[] code = classes.get(className);
            return code == null ? null : new ByteArrayInputStream(code);
        }
    }
}
