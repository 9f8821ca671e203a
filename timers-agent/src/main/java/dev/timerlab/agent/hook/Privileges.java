package dev.timerlab.agent.hook;

import java.lang.instrument.Instrumentation;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the agent may do and the program may not. None of it extends to the program. */
public final class Privileges {
    private static volatile @Nullable Instrumentation instrumentation;

    private Privileges() {}

    public static void use(Instrumentation given) {
        instrumentation = given;
    }

    /** Runs an action with the agent's own permissions, whatever a security manager thinks of its callers. */
    @SuppressWarnings("removal") // Programs on JDK 17 to 23 can still have a security manager.
    public static <T> T run(PrivilegedAction<T> action) {
        return AccessController.doPrivileged(action);
    }

    /** Lets the agent's classes, and no others, reflect on the package of a class. */
    public static void open(Class<?> type) {
        Module agent = Privileges.class.getModule();
        Instrumentation jvm = instrumentation;
        if (jvm != null && !type.getModule().isOpen(type.getPackageName(), agent)) {
            Map<String, Set<Module>> opens = Map.of(type.getPackageName(), Set.of(agent));
            jvm.redefineModule(type.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        }
    }
}
