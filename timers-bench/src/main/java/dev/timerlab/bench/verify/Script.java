package dev.timerlab.bench.verify;

import java.io.Serializable;
import java.util.List;

/** What a child JVM is asked to do to a new queue. A random script travels as its seed. */
interface Script extends Serializable {
    List<Step> steps();

    record Listed(List<Step> steps) implements Script {}
}
