package dev.timerlab.bench.matrix;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.result.Plan.Group;

/** The two kinds of JVM that a cell needs. */
interface Jvms {
    /**
     * One JMH fork.
     *
     * @param json JMH's own account of it
     */
    record Fork(double nsPerOp, ObjectNode json) {}

    /** Checks the subject, and runs the untimed passes. */
    Outcome<Findings> probe(Group group, String queue);

    Outcome<Fork> time(Group group, String queue);
}
