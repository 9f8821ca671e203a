package dev.timerlab.agent;

/** Something that a hook saw. It holds the program's objects only until the agent's thread has taken it. */
final class Event {
    enum Type {
        SCHEDULED,
        REARMED,
        MOVED,
        ENTERING,
        FIRED,
        LEFT,
        CANCELLED,
        ENDED
    }

    final Type type;
    /** The timer, or the service that ended. */
    final Object subject;
    /** The service of a timer that was set, and otherwise the hook's thread. */
    final Object context;

    /** The kind of the service of a timer that was set, and otherwise empty. */
    final String kind;
    /** This and the deadline count from the start of the recording. */
    final long time;

    final long deadline;

    /** The identity hashes, which are read while the objects are in this core's cache. */
    final int subjectHash;

    final int contextHash;

    Event(Type type, Object subject, Object context, String kind, long time, long deadline) {
        this.type = type;
        this.subject = subject;
        this.context = context;
        this.kind = kind;
        this.time = time;
        this.deadline = deadline;
        subjectHash = System.identityHashCode(subject);
        contextHash = kind.isEmpty() ? 0 : System.identityHashCode(context);
    }
}
