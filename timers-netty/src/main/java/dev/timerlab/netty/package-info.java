/** A replacement for Netty's {@link io.netty.util.HashedWheelTimer}. */
@NullMarked
package dev.timerlab.netty;

import org.jspecify.annotations.NullMarked;
