/** The event loop, with its clock and its way of waiting as parameters. */
@NullMarked
package dev.timerlab.loop;

import org.jspecify.annotations.NullMarked;
