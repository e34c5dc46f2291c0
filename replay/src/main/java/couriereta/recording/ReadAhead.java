package couriereta.recording;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Arrays;

/** A stream that can be read ahead by lines or by a parser, and then taken byte for byte. Offsets count from the next byte. */
final class ReadAhead {
    private static final int CHARS_PER_READ = 256;

    private final InputStream stream;
    private final int limit;
    private byte[] buffer = new byte[1 << 16];
    private int start;
    private int end;
    private long line = 1;

    /** Nothing is seen past {@code limit} bytes ahead. */
    ReadAhead(InputStream stream, int limit) {
        this.stream = stream;
        this.limit = limit;
    }

    /** The line that the next byte is on. */
    long line() {
        return line;
    }

    /** A byte, or -1 past the stream's end or the limit. */
    int peek(int offset) throws IOException {
        return offset < limit && (start + offset < end || fill(offset)) ? buffer[start + offset] & 0xFF : -1;
    }

    /** The offset at which the line of {@code from} ends, before its line break. */
    int lineEnd(int from) throws IOException {
        int at = from;
        for (int b = peek(at); b >= 0 && b != '\n' && b != '\r'; b = peek(at)) {
            at++;
        }
        return at;
    }

    /** What lies ahead, with one character for each byte, so that a parser's offsets are those of the bytes. */
    Reader text(int from) {
        return new Reader() {
            private int at = from;

            @Override
            public int read(char[] into, int offset, int most) throws IOException {
                if (peek(at) < 0) {
                    return -1;
                }
                int count = Math.min(Math.min(most, CHARS_PER_READ), Math.min(end - start, limit) - at);
                for (int i = 0; i < count; i++) {
                    into[offset + i] = (char) (buffer[start + at + i] & 0xFF);
                }
                at += count;
                return count;
            }

            @Override
            public void close() {}
        };
    }

    /** Removes bytes that have been seen. */
    byte[] take(int count) throws IOException {
        byte[] taken = Arrays.copyOfRange(buffer, start, start + count);
        start += count;
        for (int i = 0; i < count; i++) {
            if (taken[i] == '\n' || (taken[i] == '\r' && (i + 1 < count ? taken[i + 1] : peek(0)) != '\n')) {
                line++;
            }
        }
        return taken;
    }

    private boolean fill(int offset) throws IOException {
        if (start + offset >= buffer.length) {
            byte[] next = offset < buffer.length / 2 ? buffer : new byte[2 * (offset + 1)];
            System.arraycopy(buffer, start, next, 0, end - start);
            buffer = next;
            end -= start;
            start = 0;
        }
        end += stream.readNBytes(buffer, end, buffer.length - end);
        return start + offset < end;
    }
}
