package dev.timerlab.agent.hook;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts the hooks into the classes that are loaded and those that will be, passes their calls on, and takes them out again.
 * It loads none of those classes itself, so the program's own agents still see each of them being loaded.
 */
public final class Installer extends Bridge implements ClassFileTransformer {
    private final Instrumentation instrumentation;
    private final Hook[] hooks;
    private final Map<String, String> watched;
    private final Consumer<Throwable> onFailure;
    private final String[] types;
    private final Set<String> failures = new CopyOnWriteArraySet<>();
    private final Set<String> seen = new CopyOnWriteArraySet<>();

    /**
     * Prepares the hooks.
     *
     * @param watched what to call the classes that have no hooks but should be noticed, by the ends of their names
     * @param onFailure receives whatever a handler throws
     */
    public Installer(
            Instrumentation instrumentation,
            List<Hook> hooks,
            Map<String, String> watched,
            Consumer<Throwable> onFailure) {
        this.instrumentation = instrumentation;
        this.hooks = hooks.toArray(new Hook[0]);
        this.watched = watched;
        this.onFailure = onFailure;
        Set<String> distinct = new CopyOnWriteArraySet<>(watched.keySet());
        for (Hook hook : hooks) {
            distinct.add(hook.site().type());
        }
        types = distinct.toArray(new String[0]);
    }

    public void install() {
        instrumentation.addTransformer(this, true);
        retransform();
        current = this;
    }

    /** Stops the calls, and restores the classes unless the JVM is about to end. */
    public void remove(boolean restore) {
        if (restore) {
            instrumentation.removeTransformer(this);
            retransform();
        }
        current = null;
    }

    /** A sentence for each class that has a hook's name but not its form. */
    public Set<String> failures() {
        return failures;
    }

    /** The names that were given for the watched classes that have been loaded. */
    public Set<String> seen() {
        return seen;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String internalName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] code) {
        String name = internalName == null ? "" : internalName.replace('/', '.');
        String type = typeOf(name);
        if (type == null) {
            return null;
        }
        try {
            if (watched.containsKey(type)) {
                seen.add(watched.get(type));
                return null;
            }
            return withHooks(type, code);
        } catch (RuntimeException | LinkageError failure) {
            cannotHook(name, failure.getMessage());
        } catch (VirtualMachineError full) {
            onFailure.accept(full);
        }
        return null;
    }

    @Override
    protected void dispatch(Object first, Object second, Object third, long number, int hook) {
        try {
            try {
                hooks[hook].handler().handle(first, second, third, number);
            } catch (UnknownVersionException misfit) {
                cannotHook(misfit.className(), misfit.getMessage());
            }
        } catch (RuntimeException | Error failure) {
            onFailure.accept(failure);
        }
    }

    private byte[] withHooks(String type, byte[] code) {
        Weaver weaver = new Weaver(code);
        for (int number = 0; number < hooks.length; number++) {
            Hook.Site site = hooks[number].site();
            if (site.type().equals(type) && !weaver.add(hooks[number], number) && site.required()) {
                throw new IllegalStateException("it lacks a method or a call that the agent needs");
            }
        }
        return weaver.code();
    }

    /** This runs for every class that is loaded, so it uses no class that may not be loaded yet. */
    private @Nullable String typeOf(String className) {
        for (String type : types) {
            if (className.endsWith(type)) {
                return type;
            }
        }
        return null;
    }

    private void retransform() {
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (typeOf(type.getName()) != null) {
                try {
                    instrumentation.retransformClasses(type);
                } catch (UnmodifiableClassException | RuntimeException | LinkageError failure) {
                    cannotHook(type.getName(), failure.toString());
                }
            }
        }
    }

    private void cannotHook(String className, @Nullable String cause) {
        failures.add("Cannot hook this version of " + className + " (" + cause + "). Its timers are missing or wrong");
    }
}
