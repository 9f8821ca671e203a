package dev.timerlab.bench.harness;

import java.io.Serializable;

/** The work of a child JVM. It is made in the parent, and sent to the child to be run. */
public interface ChildJob extends Serializable {
    /** Does the work and sends its answers. The JVM halts when this returns, and reports whatever it throws. */
    void run(ChildMain parent) throws Exception;
}
