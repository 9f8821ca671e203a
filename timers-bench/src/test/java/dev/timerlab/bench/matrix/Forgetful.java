package dev.timerlab.bench.matrix;

/** A user's queue that ignores a reschedule. */
public final class Forgetful<T> extends Mine<T> {
    @Override
    public boolean reschedule(long id, long deadline) {
        return deadline(id).isPresent();
    }
}
