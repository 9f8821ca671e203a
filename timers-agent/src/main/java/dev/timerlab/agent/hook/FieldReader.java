package dev.timerlab.agent.hook;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a private field of the program's objects, in every copy of the library that declares it. Reading a field, unlike
 * calling a method, runs none of the program's code.
 */
public final class FieldReader {
    private final List<String> names;

    /** Threads that race may each drop the other's addition, which is then found again. */
    private volatile Field[] known = new Field[0];

    /** Takes the names that the field has in different versions. */
    public FieldReader(String... names) {
        this.names = List.of(names);
    }

    /** Tells whether this version of the object's class has the field. */
    public boolean isIn(Object owner) {
        return find(owner) != null;
    }

    /** Returns the class that declares the field. */
    public Class<?> declarer(Object owner) {
        return field(owner).getDeclaringClass();
    }

    public @Nullable Object get(Object owner) {
        try {
            return field(owner).get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Reads a field that is never null. */
    public Object require(Object owner) {
        Object value = get(owner);
        if (value == null) {
            throw new UnknownVersionException(owner, "its field " + names.get(0) + " is null");
        }
        return value;
    }

    /** Reads an integer of any size, or a boolean as 0 or 1. */
    public long number(Object owner) {
        try {
            Field field = field(owner);
            return field.getType() != boolean.class ? field.getLong(owner) : field.getBoolean(owner) ? 1 : 0;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private Field field(Object owner) {
        Field field = find(owner);
        if (field == null) {
            throw new UnknownVersionException(owner, "it has no field " + names.get(0));
        }
        return field;
    }

    private @Nullable Field find(Object owner) {
        Field[] fields = known;
        for (Field field : fields) {
            if (field.getDeclaringClass().isInstance(owner)) {
                return field;
            }
        }
        Field found = Privileges.run(() -> search(owner.getClass())).orElse(null);
        if (found != null) {
            Field[] more = Arrays.copyOf(fields, fields.length + 1);
            more[fields.length] = found;
            known = more;
        }
        return found;
    }

    /** Looks in the superclass first, since a program's subclass may have a field of the same name. */
    private Optional<Field> search(Class<?> type) {
        Optional<Field> inherited = type.getSuperclass() == null ? Optional.empty() : search(type.getSuperclass());
        if (inherited.isEmpty()) {
            for (Field field : type.getDeclaredFields()) {
                // Scala puts the class's name before that of a private field which an inner class uses.
                if (names.contains(field.getName().replaceFirst("^.*\\$\\$", ""))) {
                    Privileges.open(type);
                    field.setAccessible(true);
                    return Optional.of(field);
                }
            }
        }
        return inherited;
    }
}
