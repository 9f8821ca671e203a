package dev.timerlab.agent;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A map from the program's objects. It keeps none of them alive, and calls none of their methods. The caller gives each
 * key's identity hash, so that the map never has to fetch the object from another core's cache.
 */
final class WeakIdentityMap<V> {
    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object referent, int hash, ReferenceQueue<Object> queue) {
            super(referent, queue);
            this.hash = hash;
        }

        @Override
        public int hashCode() {
            return hash;
        }

        /** The same object is never put twice, so a stored key equals only itself. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other == this;
        }
    }

    /** A key to look up, which is cheaper to make than a weak reference. */
    private record Probe(Object referent, int hash) {
        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.refersTo(referent);
        }
    }

    private final Map<Object, V> entries = new HashMap<>();
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    @Nullable
    V get(Object key, int hash) {
        return entries.get(new Probe(key, hash));
    }

    void put(Object key, int hash, V value) {
        entries.put(new Key(key, hash, collected), value);
    }

    void remove(Object key, int hash) {
        entries.remove(new Probe(key, hash));
    }

    /** Removes the entries whose keys have been collected, and returns their values. */
    List<V> removeCollected() {
        List<V> values = new ArrayList<>();
        for (Reference<?> key; (key = collected.poll()) != null; ) {
            Optional.ofNullable(entries.remove(key)).ifPresent(values::add);
        }
        return values;
    }

    /** Returns the keys that are alive. */
    List<Object> keys() {
        return entries.keySet().stream()
                .flatMap(key -> Stream.ofNullable(((Key) key).get()))
                .toList();
    }
}
