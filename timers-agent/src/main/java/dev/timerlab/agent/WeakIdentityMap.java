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

/** A map from the program's objects. It keeps none of them alive, and calls none of their methods. */
final class WeakIdentityMap<V> {
    private final Map<Object, V> entries = new HashMap<>();
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    @Nullable
    V get(Object key) {
        return entries.get(new Probe(key));
    }

    void put(Object key, V value) {
        entries.put(new Key(key, collected), value);
    }

    void remove(Object key) {
        entries.remove(new Probe(key));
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

    /** A stored key. The same object is never put twice, so it equals only itself. */
    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object referent, ReferenceQueue<Object> queue) {
            super(referent, queue);
            hash = System.identityHashCode(referent);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other == this;
        }
    }

    /** A key to look up, which is cheaper to make than a weak reference. */
    private record Probe(Object referent) {
        @Override
        public int hashCode() {
            return System.identityHashCode(referent);
        }

        @Override
        @SuppressWarnings("EqualsWrongThing") // The map compares a probe only with stored keys.
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.refersTo(referent);
        }
    }
}
