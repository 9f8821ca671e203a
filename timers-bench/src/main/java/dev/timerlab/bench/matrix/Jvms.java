package dev.timerlab.bench.matrix;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.harness.virtual.CheckResult;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.verify.Finding;

/** The kinds of JVM that a cell needs. */
interface Jvms {
    /**
     * One JMH fork.
     *
     * @param json JMH's own account of it
     */
    record Fork(double nsPerOp, ObjectNode json) {}

    /** Tests a plugin's queue against the whole contract. */
    Finding verify(String queue);

    /** Checks the subject, and runs the untimed passes. */
    Outcome<CheckResult> probe(Group group, String queue);

    Outcome<Fork> time(Group group, String queue);
}
