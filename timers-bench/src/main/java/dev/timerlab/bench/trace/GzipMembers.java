package dev.timerlab.bench.trace;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * Decompresses every member of a gzip file. A file has several members if it was made by appending, as with {@code cat
 * 1.gz 2.gz}.
 *
 * <p>{@link GZIPInputStream} can lose members in silence. It reports a normal end if the next member's header is damaged
 * or cut off, and on JDK 17 also if that member has not yet arrived through a pipe. This class waits for the real end of
 * the input. It throws {@link EOFException} if that comes inside a member, and {@link ZipException} for damaged data.
 */
final class GzipMembers extends InputStream {
    private static final int BUFFER_BYTES = 8 * 1024;
    private static final int FIRST_MAGIC_BYTE = 0x1f;
    private static final int TRAILER_BYTES = 8;

    private final PushbackInputStream source;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 checksum = new CRC32();
    private final byte[] input = new byte[BUFFER_BYTES];

    private int inputLength;
    private boolean inMember;

    GzipMembers(InputStream compressed) {
        source = new PushbackInputStream(compressed, BUFFER_BYTES) {
            @Override
            public void close() {
                // The caller closes the file. See startMember for why this must do nothing.
            }
        };
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        while (length > 0) {
            if (!inMember && !startMember()) {
                return -1;
            }
            int count = inflate(buffer, offset, length);
            if (count > 0) {
                checksum.update(buffer, offset, count);
                return count;
            }
            if (inflater.finished()) {
                endMember();
            } else {
                readInput();
            }
        }
        return 0;
    }

    @Override
    public void close() {
        inflater.end();
    }

    /** Reads a member's header, and returns false at the end of the file. Like gzip, it skips padding with zeros. */
    private boolean startMember() throws IOException {
        int first;
        do {
            first = source.read();
        } while (first == 0);
        if (first < 0) {
            return false;
        }
        if (first != FIRST_MAGIC_BYTE) {
            throw new ZipException("something that is not gzip follows the gzip data");
        }
        source.unread(first);
        // The JDK's constructor reads and checks the header, and nothing beyond it.
        new GZIPInputStream(source).close();
        inflater.reset();
        checksum.reset();
        inMember = true;
        return true;
    }

    private void readInput() throws IOException {
        inputLength = source.read(input);
        if (inputLength < 0) {
            throw new EOFException();
        }
        inflater.setInput(input, 0, inputLength);
    }

    private int inflate(byte[] buffer, int offset, int length) throws ZipException {
        try {
            return inflater.inflate(buffer, offset, length);
        } catch (DataFormatException e) {
            throw new ZipException(e.getMessage());
        }
    }

    /** Checks the trailer, which holds the CRC-32 of the member's content and the low 32 bits of its length. */
    private void endMember() throws IOException {
        int unused = inflater.getRemaining();
        source.unread(input, inputLength - unused, unused);
        ByteBuffer trailer = ByteBuffer.wrap(source.readNBytes(TRAILER_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
        if (trailer.remaining() < TRAILER_BYTES) {
            throw new EOFException();
        }
        if (trailer.getInt() != (int) checksum.getValue() || trailer.getInt() != (int) inflater.getBytesWritten()) {
            throw new ZipException("the gzip checksum does not match the content");
        }
        inMember = false;
    }
}
