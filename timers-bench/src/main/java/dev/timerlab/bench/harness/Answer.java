package dev.timerlab.bench.harness;

import dev.timerlab.bench.result.Status;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Function;

/** What comes back from a child JVM: a value, or the reason that there is none. */
public sealed interface Answer<T> {
    /** Passes the value to the first action, or the ending to the second. */
    default void handle(Consumer<T> onValue, Consumer<Ended<T>> onEnding) {
        if (this instanceof Given<T> given) {
            onValue.accept(given.value());
        } else {
            onEnding.accept((Ended<T>) this);
        }
    }

    default <U> Answer<U> map(Function<T, U> change) {
        return this instanceof Given<T> given ? new Given<>(change.apply(given.value())) : ((Ended<T>) this).recast();
    }

    record Given<T>(T value) implements Answer<T> {}

    /**
     * The JVM has ended without the value.
     *
     * @param signalled whether a signal from outside ended it, which says nothing about its subject
     */
    record Ended<T>(Status status, String detail, boolean signalled) implements Answer<T>, Serializable {
        public Ended(Status status, String detail) {
            this(status, detail, false);
        }

        /** The same ending, as the answer to another question. */
        public <U> Ended<U> recast() {
            return new Ended<>(status, detail, signalled);
        }
    }
}
