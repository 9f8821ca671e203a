/** The timerlab tool. This package has what all its layers share: errors, units, terminal text, files and names with settings. */
@NullMarked
package dev.timerlab.bench;

import org.jspecify.annotations.NullMarked;
