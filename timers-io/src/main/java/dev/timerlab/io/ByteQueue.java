package dev.timerlab.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/**
 * A connection's unconsumed input or unsent output. While it is empty it holds no array, and bytes go straight between the
 * socket and the handler without being copied into it.
 */
final class ByteQueue {
    /** Before each write the JDK copies all of a heap buffer to native memory, however little the socket then takes. */
    private static final int MAX_BYTES_PER_WRITE = 256 * 1024;

    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

    private ByteBuffer bytes = EMPTY;

    int size() {
        return bytes.remaining();
    }

    boolean isEmpty() {
        return !bytes.hasRemaining();
    }

    void clear() {
        bytes = EMPTY;
    }

    /** Returns the queued bytes. The caller consumes some, and then passes the buffer to {@link #keep}. */
    ByteBuffer contents() {
        return bytes;
    }

    /** Like {@link #contents}, with fresh bytes after the queued ones. */
    ByteBuffer followedBy(ByteBuffer fresh) {
        if (isEmpty()) {
            return fresh;
        }
        add(fresh);
        return bytes;
    }

    /** Keeps what is left of a buffer from {@link #contents} or {@link #followedBy}, which may be the fresh one. */
    void keep(ByteBuffer rest) {
        if (!rest.hasRemaining()) {
            clear();
        } else if (isEmpty()) {
            add(rest);
        }
    }

    /** Writes what it can, unless earlier bytes are queued, and queues the rest. Returns true if it wrote any. */
    boolean writeOrAdd(ByteBuffer source, WritableByteChannel channel) throws IOException {
        boolean wrote = isEmpty() && writeSome(source, channel) > 0;
        if (source.hasRemaining()) {
            add(source);
        }
        return wrote;
    }

    /** Returns true if the channel took some of the queued bytes. */
    boolean writeTo(WritableByteChannel channel) throws IOException {
        boolean wrote = !isEmpty() && writeSome(bytes, channel) > 0;
        keep(bytes);
        return wrote;
    }

    private void add(ByteBuffer source) {
        int length = source.remaining();
        if (bytes.capacity() - bytes.limit() < length) {
            int capacity = Math.addExact(size(), Math.max(size(), length));
            bytes = ByteBuffer.allocate(capacity)
                    .put(0, bytes, bytes.position(), size())
                    .limit(size());
        }
        int end = bytes.limit();
        bytes.limit(end + length).put(end, source, source.position(), length);
    }

    private static int writeSome(ByteBuffer source, WritableByteChannel channel) throws IOException {
        int limit = source.limit();
        source.limit(source.position() + Math.min(source.remaining(), MAX_BYTES_PER_WRITE));
        try {
            return channel.write(source);
        } finally {
            source.limit(limit);
        }
    }
}
