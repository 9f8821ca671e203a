package dev.timerlab.queue;

/** The order in which exact queues fire. A key is a deadline and a sequence number, and no two are equal. */
final class Keys {
    private Keys() {}

    static boolean precedes(long deadline, long sequence, long otherDeadline, long otherSequence) {
        return deadline < otherDeadline || (deadline == otherDeadline && sequence < otherSequence);
    }
}
