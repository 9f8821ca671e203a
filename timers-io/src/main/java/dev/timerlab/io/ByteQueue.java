package dev.timerlab.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Bytes that wait their turn. While it is empty it holds no array, and bytes pass it by without being copied. */
final class ByteQueue {
    /** The JDK copies all that a heap buffer offers, however little of it the socket then takes. */
    private static final int MOST_AT_ONCE = 256 * 1024;

    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private ByteBuffer bytes = NOTHING;

    int size() {
        return bytes.remaining();
    }

    boolean isEmpty() {
        return !bytes.hasRemaining();
    }

    void clear() {
        bytes = NOTHING;
    }

    /** Lends out the waiting bytes and then the fresh ones, as one buffer to give back to {@link #keep}. */
    ByteBuffer followedBy(ByteBuffer fresh) {
        if (isEmpty()) {
            return fresh;
        }
        add(fresh);
        return bytes;
    }

    /** Keeps what is left of a buffer from {@link #followedBy}. */
    void keep(ByteBuffer rest) {
        if (!rest.hasRemaining()) {
            clear();
        } else if (isEmpty()) {
            add(rest);
        }
    }

    /** Sends what it can, unless earlier bytes are waiting, and keeps the rest. */
    void writeOrAdd(ByteBuffer source, WritableByteChannel channel) throws IOException {
        if (isEmpty()) {
            writeSome(source, channel);
        }
        if (source.hasRemaining()) {
            add(source);
        }
    }

    /** Returns true if the channel took some of the waiting bytes. */
    boolean writeTo(WritableByteChannel channel) throws IOException {
        boolean some = !isEmpty() && writeSome(bytes, channel) > 0;
        keep(bytes);
        return some;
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
        source.limit(source.position() + Math.min(source.remaining(), MOST_AT_ONCE));
        try {
            return channel.write(source);
        } finally {
            source.limit(limit);
        }
    }
}
