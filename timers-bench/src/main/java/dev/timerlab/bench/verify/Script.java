package dev.timerlab.bench.verify;

import java.io.Serializable;
import java.util.List;

/** A sequence of calls to make on a new queue. A random script is sent to the child JVM as just its seed. */
interface Script extends Serializable {
    List<Step> steps();

    record Listed(List<Step> steps) implements Script {}
}
