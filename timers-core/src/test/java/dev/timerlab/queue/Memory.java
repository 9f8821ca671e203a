package dev.timerlab.queue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Counts what a structure allocates and what it keeps. */
final class Memory {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Memory() {}

    /** Returns the bytes that this thread has allocated so far. */
    static long allocatedBytes() {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        if (bytes <= 0) {
            throw new AssertionError("the JVM does not count allocation");
        }
        return bytes;
    }

    /**
     * Prepares and runs an action ten times, and returns the fewest bytes that a run allocated. Any one run may be charged
     * for the JVM's own work, or lose its spare storage to a collection.
     */
    static <S> long allocatedBy(Supplier<S> prepare, Consumer<S> action) {
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10 && least > 0; round++) {
            S subject = prepare.get();
            long before = allocatedBytes();
            action.accept(subject);
            least = Math.min(least, allocatedBytes() - before);
        }
        return least;
    }

    /** Returns the objects of a type that a structure holds strongly. Unlike JOL, this follows no weak reference. */
    static <T> List<T> held(Object root, Class<T> type) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            Object object = open.pop();
            if (seen.add(object)) {
                referents(object).stream().filter(referent -> referent != null).forEach(open::push);
            }
        }
        return seen.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private static Collection<?> referents(Object object) {
        if (object instanceof Object[] array) {
            return Arrays.asList(array);
        }
        if (object instanceof Collection<?> collection) {
            return collection;
        }
        List<Object> values = new ArrayList<>();
        for (Class<?> type = object.getClass();
                type.getName().startsWith("dev.timerlab.");
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
                    values.add(read(field, object));
                }
            }
        }
        return values;
    }

    private static Object read(Field field, Object object) {
        try {
            field.setAccessible(true);
            return field.get(object);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
