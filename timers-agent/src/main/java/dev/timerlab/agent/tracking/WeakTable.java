package dev.timerlab.agent.tracking;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A map from the program's objects, by identity. It keeps none of them alive, calls none of their methods and takes no
 * lock. A bucket is replaced as a whole, and that is when it loses its dead entries.
 */
final class WeakTable<V> {
    private static final int BUCKETS = 1024;

    private static final class Entry<V> extends WeakReference<Object> {
        final V value;

        Entry(Object key, V value) {
            super(key);
            this.value = value;
        }
    }

    private final AtomicReferenceArray<@Nullable List<Entry<V>>> buckets = new AtomicReferenceArray<>(BUCKETS);
    private final Predicate<V> isObsolete;

    /** An obsolete value may still be found, until its bucket is replaced. */
    WeakTable(Predicate<V> isObsolete) {
        this.isObsolete = isObsolete;
    }

    @Nullable
    V get(Object key) {
        List<Entry<V>> bucket = buckets.get(indexOf(key));
        for (int i = 0; bucket != null && i < bucket.size(); i++) {
            if (bucket.get(i).refersTo(key)) {
                return bucket.get(i).value;
            }
        }
        return null;
    }

    /** Returns the value that the key has afterwards. */
    V putIfAbsent(Object key, V value) {
        while (true) {
            List<Entry<V>> bucket = buckets.get(indexOf(key));
            List<Entry<V>> next = new ArrayList<>(bucket == null ? 1 : bucket.size() + 1);
            for (Entry<V> entry : bucket == null ? List.<Entry<V>>of() : bucket) {
                if (entry.refersTo(null) || isObsolete.test(entry.value)) {
                    continue;
                }
                if (entry.refersTo(key)) {
                    return entry.value;
                }
                next.add(entry);
            }
            next.add(new Entry<>(key, value));
            if (buckets.compareAndSet(indexOf(key), bucket, next)) {
                return value;
            }
        }
    }

    private static int indexOf(Object key) {
        return System.identityHashCode(key) & (BUCKETS - 1);
    }
}
