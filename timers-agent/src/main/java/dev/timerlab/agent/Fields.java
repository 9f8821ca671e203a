package dev.timerlab.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** Reads the fields of the program's objects, private ones too. It opens a module's package to the agent alone. */
public final class Fields {
    private static final Set<String> MISSING = new ConcurrentSkipListSet<>();

    /** The values are of the JDK's own classes, so the program's classes keep nothing of the agent alive. */
    private static final ClassValue<Map<String, Optional<Field>>> KNOWN = new ClassValue<>() {
        @Override
        protected Map<String, Optional<Field>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private static volatile @Nullable Instrumentation instrumentation;

    private Fields() {}

    /** Follows a path of fields. The result is empty if one of them is null, or does not exist in this version. */
    public static Optional<Object> read(Object object, String... path) {
        Optional<Object> value = Optional.of(object);
        for (String name : path) {
            value = value.flatMap(owner -> field(owner.getClass(), name).map(field -> get(field, owner)));
        }
        return value;
    }

    static void useForOpening(Instrumentation given) {
        instrumentation = given;
    }

    /** Reads a field that a hook cannot do without. If it is missing, that is remembered for the summary. */
    static Object require(Object object, String name) {
        Field field = field(object.getClass(), name).orElse(null);
        if (field == null) {
            MISSING.add(Installer.cannotHook(object.getClass().getName(), "it has no field " + name));
        }
        return Objects.requireNonNull(field == null ? null : get(field, object));
    }

    /** A sentence for each field that a hook needed and did not find. */
    static Set<String> failures() {
        return MISSING;
    }

    /** Lets the agent's classes, and no others, reflect on the package of a class. */
    static void open(Class<?> type) {
        Module agent = Fields.class.getModule();
        if (!type.getModule().isOpen(type.getPackageName(), agent)) {
            Map<String, Set<Module>> opens = Map.of(type.getPackageName(), Set.of(agent));
            Objects.requireNonNull(instrumentation)
                    .redefineModule(type.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        }
    }

    private static Optional<Field> field(Class<?> type, String name) {
        Map<String, Optional<Field>> fields = KNOWN.get(type);
        Optional<Field> known = fields.get(name);
        return known != null ? known : fields.computeIfAbsent(name, absent -> find(type, name));
    }

    /** Looks in the superclass first, since a program's subclass may have a field of the same name. */
    private static Optional<Field> find(@Nullable Class<?> type, String name) {
        return type == null
                ? Optional.empty()
                : find(type.getSuperclass(), name).or(() -> declared(type, name));
    }

    private static Optional<Field> declared(Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            open(type);
            field.setAccessible(true);
            return Optional.of(field);
        } catch (NoSuchFieldException absent) {
            return Optional.empty();
        }
    }

    private static @Nullable Object get(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
