package dev.timerlab.internal;

import dev.timerlab.loop.LoopBuilder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives the library's adapters what a {@link LoopBuilder} does not offer in public. */
public final class LoopAccess {
    /** The loop's side of this class's methods, which {@link LoopBuilder} registers before any instance of it exists. */
    public interface Provider {
        LoopBuilder observed(LoopBuilder settings, TimerObserver.Factory observer);

        LoopControl build(LoopBuilder settings, Class<?> service);
    }

    private static volatile @Nullable Provider provider;

    private LoopAccess() {}

    public static void register(Provider loopPackage) {
        provider = loopPackage;
    }

    /**
     * Adds an observer to a loop's settings.
     *
     * @throws IllegalStateException if they have one already
     */
    public static LoopBuilder observed(LoopBuilder settings, TimerObserver.Factory observer) {
        return Objects.requireNonNull(provider).observed(settings, observer);
    }

    /** Builds the loop of an adapter. {@code service} is the class that users know it by. */
    public static LoopControl build(LoopBuilder settings, Class<?> service) {
        return Objects.requireNonNull(provider).build(settings, service);
    }
}
