package dev.timerlab.internal;

import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.TimerLoop;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives the library's adapters what a {@link LoopBuilder} does not offer in public. */
public final class LoopAccess {
    /** The loop's side, which {@link LoopBuilder} registers before any instance of it exists. */
    public interface Provider {
        /**
         * Implements {@link LoopAccess#observed}.
         *
         * @param settings a loop's settings
         * @param observer makes the observer
         * @return the changed settings
         */
        LoopBuilder observed(LoopBuilder settings, TimerObserver.Factory observer);

        /**
         * Implements {@link LoopAccess#build}.
         *
         * @param settings a loop's settings
         * @param service the class that users know the loop by
         * @return the loop
         */
        TimerLoop build(LoopBuilder settings, Class<?> service);
    }

    private static volatile @Nullable Provider provider;

    private LoopAccess() {}

    /**
     * Registers the loop's side.
     *
     * @param loopPackage the provider
     */
    public static void register(Provider loopPackage) {
        provider = loopPackage;
    }

    /**
     * Adds an observer to a loop's settings.
     *
     * @param settings a loop's settings
     * @param observer makes the observer when a loop is built
     * @return the changed settings
     * @throws IllegalStateException if the settings have an observer already
     */
    public static LoopBuilder observed(LoopBuilder settings, TimerObserver.Factory observer) {
        return Objects.requireNonNull(provider).observed(settings, observer);
    }

    /**
     * Builds the loop of an adapter.
     *
     * @param settings a loop's settings
     * @param service the class that users know the loop by
     * @return the loop
     */
    public static TimerLoop build(LoopBuilder settings, Class<?> service) {
        return Objects.requireNonNull(provider).build(settings, service);
    }
}
