import org.jspecify.annotations.NullMarked;

/** Netty's {@link io.netty.util.Timer} on the loop. Start at {@link dev.timerlab.netty.NettyTimer}. */
@NullMarked
module dev.timerlab.netty {
    requires static org.jspecify;
    requires transitive dev.timerlab;
    requires transitive io.netty.common;

    exports dev.timerlab.netty;
}
