package dev.timerlab.bench;

import java.util.Collection;

/** Something that the user gave is wrong. The message is shown as it is, with no stack trace, and the exit is 2. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** For a name that is not in its registry; {@code kind} is a singular noun such as "queue". */
    public static BadInputException unknown(String kind, String name, Collection<String> valid) {
        return new BadInputException("unknown " + kind + " '" + name + "'; choose from " + String.join(", ", valid));
    }
}
