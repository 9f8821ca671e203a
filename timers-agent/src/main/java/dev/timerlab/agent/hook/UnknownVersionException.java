package dev.timerlab.agent.hook;

/** A handler has found that a class is not as the agent expects. The recording goes on, and says so. */
final class UnknownVersionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String className;

    UnknownVersionException(Object instance, String cause) {
        super(cause, null, false, false);
        className = instance.getClass().getName();
    }

    String className() {
        return className;
    }
}
