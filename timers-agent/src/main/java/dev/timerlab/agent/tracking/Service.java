package dev.timerlab.agent.tracking;

import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One timer service of the program. It does not keep the service alive. */
public final class Service {
    /** Stands for no timer in {@link #running}. */
    public static final long IDLE = -1;

    /** A prime, so that services which take turns at a shared series of keys are all sampled. */
    private static final int TIMERS_PER_SAMPLE = 251;

    /** For a service with one thread, whose hooks cannot see which task has ended: the key of the task that runs. */
    public long running = IDLE;

    /** A value that the kind's hooks pass to each other. */
    public long scratch;

    final ServiceKind kind;
    final int number;

    volatile @Nullable String thread;
    volatile boolean closed;
    volatile long purgeStart;

    private final WeakReference<Object> instance;
    private final String className;
    private final CreationSite site;

    private volatile @Nullable Map<String, Object> settings;
    private volatile long mostQueued;

    Service(ServiceKind kind, int number, Object instance, CreationSite site) {
        this.kind = kind;
        this.number = number;
        this.instance = new WeakReference<>(instance);
        this.site = site;
        className = kind.className(instance);
    }

    public int number() {
        return number;
    }

    public ServiceKind kind() {
        return kind;
    }

    public String className() {
        return className;
    }

    public @Nullable String thread() {
        return thread;
    }

    public boolean isCollected() {
        return instance.refersTo(null);
    }

    /** The most timers that it has been seen to hold. See {@link ServiceKind#queued}. */
    public long mostQueued() {
        return mostQueued;
    }

    /** Looks at the service again, if it is still there, and returns what its trace should note. */
    public Map<String, Object> facts() {
        inspect();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", kind.name());
        facts.put("class", className);
        facts.put("site", site.frame());
        facts.put("framework", site.framework());
        facts.put("thread", thread == null ? "" : thread);
        facts.putAll(new TreeMap<>(settings == null ? Map.of() : settings));
        return facts;
    }

    /** A service may be gone before the agent's thread hears of it, so it is also inspected as a few of its timers are set. */
    void sample(long key) {
        if (settings == null || key % TIMERS_PER_SAMPLE == 0) {
            inspect();
        }
    }

    private void inspect() {
        Object service = instance.get();
        try {
            if (service != null) {
                settings = kind.settings(service);
                mostQueued = Math.max(mostQueued, kind.queued(service));
                if (thread == null && kind.thread(service) instanceof Thread own) {
                    thread = own.getName();
                }
            }
        } catch (RuntimeException changing) {
            settings = settings == null ? Map.of() : settings;
            // These facts are optional, and the next batch of events has the service inspected again.
        }
    }
}
