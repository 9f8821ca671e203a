package dev.timerlab.bench.harness.subject;

import dev.timerlab.TimerQueue;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Variant;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A queue or a workload of a plugin, with its settings. Only {@link #create} runs its code.
 *
 * @param settings in the order of their names, so that there is one way to spell them
 */
public record PluginClass(Plugin plugin, Class<?> type, Map<String, String> settings) {
    public PluginClass {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        if (!settings.isEmpty() && constructor(type, Map.class).isEmpty()) {
            throw new BadInputException(type.getName()
                    + " takes no settings; give it a public constructor that takes a Map<String, String>");
        }
        if (new Variant(type.getName(), settings).build().isPresent()) {
            throw new BadInputException(
                    type.getName() + " cannot have a setting named 'build', which marks the sides of a race");
        }
    }

    /** The name that cells are stored under. */
    public String name() {
        return new Variant(type.getName(), settings).name();
    }

    /** It holds the jar's digest, so that a run is not resumed or merged with a changed jar. */
    public String origin() {
        return "from " + plugin.jar().getFileName() + " (SHA-256 "
                + plugin.digest().substring(0, Subjects.DIGEST_DIGITS) + ")";
    }

    public boolean takesSettings() {
        return constructor(type, Map.class).isPresent();
    }

    /** Makes a queue, as {@link #create} does. */
    @SuppressWarnings("unchecked") // A queue never looks at its payloads.
    public <T> TimerQueue<T> createQueue() {
        return create(TimerQueue.class);
    }

    /**
     * Makes an instance. An {@link IllegalArgumentException} from a constructor that takes settings is bad input. Anything
     * else that a constructor throws is the cause of an {@link IllegalStateException}.
     */
    public <T> T create(Class<T> kind) {
        return kind.cast(usesSettings() ? createWith(new TreeMap<>(settings)) : construct());
    }

    /** As {@link #create}, but it gives the constructor this map in place of the settings. */
    public Object createWith(Map<String, String> given) {
        return construct(given);
    }

    /** Whether {@link #create} calls the constructor that takes settings. */
    public boolean usesSettings() {
        return !settings.isEmpty() || constructor(type).isEmpty();
    }

    static boolean canBeCreated(Class<?> type) {
        return constructor(type).or(() -> constructor(type, Map.class)).isPresent();
    }

    private Object construct(Object... arguments) {
        try {
            return (arguments.length == 0 ? type.getConstructor() : type.getConstructor(Map.class))
                    .newInstance(arguments);
        } catch (InvocationTargetException problem) {
            Throwable thrown = problem.getTargetException();
            plugin.rejectIfUnlinked(type.getName(), thrown);
            if (arguments.length > 0 && thrown instanceof IllegalArgumentException) {
                String why = thrown.getMessage() == null || thrown instanceof NumberFormatException
                        ? thrown.toString()
                        : thrown.getMessage();
                throw new BadInputException(name() + ": " + Terminal.oneLine(why), thrown);
            }
            throw new IllegalStateException("the constructor of " + name() + " threw " + thrown, thrown);
        } catch (ReflectiveOperationException problem) {
            throw new BadInputException("cannot create " + name() + " from " + plugin.jar() + ": " + problem, problem);
        } catch (LinkageError problem) {
            plugin.rejectIfUnlinked(type.getName(), problem);
            throw problem;
        }
    }

    private static Optional<Constructor<?>> constructor(Class<?> type, Class<?>... parameters) {
        return Stream.of(type.getConstructors())
                .filter(each -> Arrays.equals(each.getParameterTypes(), parameters))
                .findFirst();
    }
}
