package dev.timerlab.agent.hook;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/**
 * A call of the agent from one place in the program's code. A hook only looks: it changes no value and no path.
 *
 * <p>A method that is already running when the agent attaches keeps its old code, so a hook must not be in a thread's main
 * loop.
 *
 * @param call a pattern like that of {@link Site#methods}, for the calls that the place refers to
 * @param operands the handler gets the references in this order, and a primitive as its number
 */
public record Hook(Site site, Place place, String call, List<Operand> operands, Handler handler) {
    /** Where in a method a hook is. */
    public enum Place {
        ENTRY,
        RETURN,
        BEFORE_CALL,
        AFTER_CALL,
        /** Where a call has thrown. The only operand that is still there is {@link Operand#THIS}. */
        FAILED_CALL
    }

    /** A value that a hook passes on. */
    public enum Operand {
        THIS,
        FIRST_ARGUMENT,
        SECOND_ARGUMENT,
        THIRD_ARGUMENT,
        /** The last argument of the call, or its receiver if it has none. */
        CALL_ARGUMENT,
        /** What the method or the call returns. */
        RESULT
    }

    /** What a hook runs. A reference that it was not given is null. */
    @FunctionalInterface
    public interface Handler {
        void handle(Object first, Object second, Object third, long number);
    }

    /**
     * Some methods of a class.
     *
     * @param type the end of the class's name, so that shaded copies match too
     * @param methods a regular expression for their names, with or without their descriptors
     * @param required whether a version of the class that lacks the place cannot be recorded
     */
    public record Site(String type, String methods, boolean required) {
        /** For a place that only some versions have. */
        public Site ifPresent() {
            return new Site(type, methods, false);
        }

        public Point atEntry(Operand... operands) {
            return new Point(this, Place.ENTRY, "", List.of(operands));
        }

        public Point atReturn(Operand... operands) {
            return new Point(this, Place.RETURN, "", List.of(operands));
        }

        public Point beforeCall(String call, Operand... operands) {
            return new Point(this, Place.BEFORE_CALL, call, List.of(operands));
        }

        public Point afterCall(String call, Operand... operands) {
            return new Point(this, Place.AFTER_CALL, call, List.of(operands));
        }

        public Point onFailedCall(String call) {
            return new Point(this, Place.FAILED_CALL, call, List.of(Operand.THIS));
        }
    }

    /** A hook that still lacks its handler. */
    public record Point(Site site, Place place, String call, List<Operand> operands) {
        public Hook handle(Handler handler) {
            return new Hook(site, place, call, operands, handler);
        }

        public Hook call(Consumer<Object> handler) {
            return handle((first, second, third, number) -> handler.accept(first));
        }

        public Hook callWithBoth(BiConsumer<Object, Object> handler) {
            return handle((first, second, third, number) -> handler.accept(first, second));
        }

        public Hook callWithNumber(ObjLongConsumer<Object> handler) {
            return handle((first, second, third, number) -> handler.accept(first, number));
        }

        /** For operands of which one is a boolean. */
        public Hook callIfTrue(Consumer<Object> handler) {
            return handle((first, second, third, truth) -> {
                if (truth != 0) {
                    handler.accept(first);
                }
            });
        }
    }

    public static Site in(String type, String methods) {
        return new Site(type, methods, true);
    }
}
