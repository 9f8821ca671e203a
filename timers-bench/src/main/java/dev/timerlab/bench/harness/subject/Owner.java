package dev.timerlab.bench.harness.subject;

/** An application's object that has a timer, such as a connection. Each subject adds its own kind of handle. */
class Owner {
    final int number;

    Owner(int number) {
        this.number = number;
    }

    /** An owner whose handle is an id. */
    static final class WithId extends Owner {
        long id;

        WithId(int number, long id) {
            super(number);
            this.id = id;
        }
    }

    /** An owner that is itself the container's element, ordered by deadline and then by when it was armed. */
    static class Keyed extends Owner {
        long deadline;
        long sequence;

        Keyed(int number) {
            super(number);
        }

        static int compare(Keyed a, Keyed b) {
            return a.deadline != b.deadline
                    ? Long.compare(a.deadline, b.deadline)
                    : Long.compare(a.sequence, b.sequence);
        }
    }
}
