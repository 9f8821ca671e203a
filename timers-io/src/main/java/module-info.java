import org.jspecify.annotations.NullMarked;

/** The loop in a server: sockets, signals and timerfd. Start at {@link dev.timerlab.io.IoLoop}. */
@NullMarked
@SuppressWarnings("requires-automatic") // JNA's manifest fixes its module name.
module dev.timerlab.io {
    requires transitive dev.timerlab;
    requires com.sun.jna;
    requires jdk.unsupported;
    requires static org.jspecify;

    exports dev.timerlab.io;
    exports dev.timerlab.io.echo;
}
