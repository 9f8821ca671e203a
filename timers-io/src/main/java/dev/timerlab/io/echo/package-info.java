/** An echo server with heartbeats and idle timeouts: a whole server on {@link dev.timerlab.io}, to run and to copy. */
@NullMarked
package dev.timerlab.io.echo;

import org.jspecify.annotations.NullMarked;
