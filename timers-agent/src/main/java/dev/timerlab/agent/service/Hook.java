package dev.timerlab.agent.service;

import java.util.Set;
import java.util.function.Supplier;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.matcher.ElementMatcher;

/**
 * A change to one method of a timer service.
 *
 * @param type the end of the class's name, so that shaded copies match too
 * @param method the method's name, or {@code <init>}
 * @param arguments how many the method takes
 * @param change it is made on demand, since most programs have few of the services
 */
public record Hook(
        String type,
        String method,
        int arguments,
        Supplier<AsmVisitorWrapper.ForDeclaredMethods.MethodVisitorWrapper> change) {

    /** Stands for every method of a name. */
    static final int ANY_ARGUMENTS = -1;

    static Hook advice(String type, String method, int arguments, Class<?> advice) {
        return new Hook(type, method, arguments, () -> Advice.to(advice));
    }

    /** Reports that {@code this} fires wherever the method calls a method with one of these names. */
    static Hook beforeBody(String type, String method, String... calls) {
        return new Hook(type, method, 0, () -> new BodyCall(Set.of(calls), false));
    }

    /** Names a version of a service that cannot be recorded, so that it is not passed over in silence. */
    static Hook unsupported(String type, String method, int arguments, String reason) {
        return new Hook(type, method, arguments, () -> {
            throw new IllegalStateException(reason);
        });
    }

    /** Returns the change, or throws an exception that says why it does not fit the class. */
    public AsmVisitorWrapper visitorFor(TypeDescription hooked) {
        ElementMatcher<MethodDescription> matcher = candidate -> candidate != null
                && candidate.getInternalName().equals(method)
                && (arguments == ANY_ARGUMENTS || candidate.getParameters().size() == arguments);
        if (hooked.getDeclaredMethods().filter(matcher).isEmpty()) {
            throw new IllegalStateException("it has no method " + method);
        }
        return new AsmVisitorWrapper.ForDeclaredMethods().invokable(matcher, change.get());
    }
}
