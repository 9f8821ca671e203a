package dev.timerlab.agent;

import dev.timerlab.agent.service.Hook;
import dev.timerlab.agent.service.ServiceKind;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/** Puts the hooks into the classes that are loaded and those that will be, and takes them out again. */
final class Installer implements ClassFileTransformer {
    private final Instrumentation instrumentation;
    private final List<Hook> hooks =
            ServiceKind.all().stream().flatMap(kind -> kind.hooks().stream()).toList();
    private final Set<String> failures = new ConcurrentSkipListSet<>();
    private final ByteBuddy byteBuddy = new ByteBuddy(ClassFileVersion.JAVA_V17)
            .with(TypeValidation.DISABLED)
            .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
            .with(Implementation.Context.Disabled.Factory.INSTANCE);

    Installer(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    static String cannotHook(String className, @Nullable String cause) {
        return "Cannot hook this version of " + className + ", so its timers are missing or wrong: " + cause + ".";
    }

    void install() {
        // The JVM shows a transformer no class that is loaded while it runs, so the JDK's classes are loaded first.
        for (Hook hook : hooks) {
            if (hook.type().startsWith("java.")) {
                try {
                    Class.forName(hook.type(), false, null);
                } catch (ClassNotFoundException absent) {
                    fail(hook.type(), "this JDK lacks it");
                }
            }
        }
        // This loads what a search needs, so that no search starts while one of those classes is being loaded.
        hooksFor("");
        instrumentation.addTransformer(this, true);
        retransform();
    }

    void remove() {
        instrumentation.removeTransformer(this);
        retransform();
    }

    /** A sentence for each class that has a hook's name but not its shape. */
    Set<String> failures() {
        return failures;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String internalName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] code) {
        if (internalName == null || loader == Installer.class.getClassLoader()) {
            return null;
        }
        String name = internalName.replace('/', '.');
        List<Hook> wanted = hooksFor(name);
        if (wanted.isEmpty()) {
            return null;
        }
        try {
            return withHooks(name, code, loader, wanted);
        } catch (RuntimeException | LinkageError failure) {
            fail(name, failure.getMessage());
            return null;
        }
    }

    private byte[] withHooks(String name, byte[] code, @Nullable ClassLoader loader, List<Hook> wanted) {
        ClassFileLocator classes = new ClassFileLocator.Compound(
                ClassFileLocator.Simple.of(name, code), ClassFileLocator.ForClassLoader.of(loader));
        TypePool pool = TypePool.Default.WithLazyResolution.of(classes);
        TypeDescription type = pool.describe(name).resolve();
        DynamicType.Builder<?> builder = byteBuddy.decorate(type, classes);
        for (Hook hook : wanted) {
            builder = builder.visit(hook.visitorFor(type));
        }
        return builder.make(pool).getBytes();
    }

    private List<Hook> hooksFor(String className) {
        return hooks.stream().filter(hook -> className.endsWith(hook.type())).toList();
    }

    private void retransform() {
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (!hooksFor(type.getName()).isEmpty()) {
                try {
                    instrumentation.retransformClasses(type);
                } catch (UnmodifiableClassException | RuntimeException | LinkageError failure) {
                    fail(type.getName(), failure.toString());
                }
            }
        }
    }

    private void fail(String className, @Nullable String cause) {
        failures.add(cannotHook(className, cause));
    }
}
