package couriereta.replay.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Walks a stream byte by byte with a view ahead, knows which line it is on, and collects the bytes it is told to. */
final class ByteCursor {
    private static final int VIEW_BYTES = 4 << 20;

    private final InputStream stream;
    private final int maxKeptBytes;
    private final byte[] view = new byte[VIEW_BYTES];
    private int position;
    private int end;
    private boolean exhausted;

    private byte[] kept = new byte[1024];
    private int keptBytes;

    private long line = 1;
    private int indent;
    private boolean inIndent = true;

    ByteCursor(InputStream stream, int maxKeptBytes) {
        this.stream = stream;
        this.maxKeptBytes = maxKeptBytes;
    }

    /** The byte that lies {@code ahead} of the cursor, or -1 past the end of the stream or of the view. */
    int peek(int ahead) throws IOException {
        if (position + ahead >= end && !exhausted) {
            refill();
        }
        return position + ahead < end ? view[position + ahead] & 0xFF : -1;
    }

    private void refill() throws IOException {
        System.arraycopy(view, position, view, 0, end - position);
        end -= position;
        position = 0;
        end += stream.readNBytes(view, end, view.length - end);
        exhausted = end < view.length;
    }

    /** Moves past a byte that {@link #peek} has shown. */
    void skip() throws IOException {
        byte passed = view[position++];
        if (passed == '\n' || (passed == '\r' && peek(0) != '\n')) {
            line++;
            indent = 0;
            inIndent = true;
        } else if (inIndent && (passed == ' ' || passed == '\t')) {
            indent++;
        } else {
            inIndent = false;
        }
    }

    /** Like {@link #skip}, and collects the byte. */
    void keep() throws IOException {
        if (keptBytes < kept.length) {
            kept[keptBytes++] = view[position];
        } else {
            collect(1);
        }
        skip();
    }

    /**
     * Inside a JSON string, keeps what is in view before the closing quote or a byte that is not printable ASCII.
     * It never parts a backslash from the byte after it.
     */
    void keepStringText() {
        int at = position;
        while (at + 1 < end && view[at] != '"' && view[at] >= ' ') {
            if (view[at] != '\\') {
                at++;
            } else if (view[at + 1] >= ' ') {
                at += 2;
            } else {
                break;
            }
        }
        collect(at - position);
        position = at;
    }

    private void collect(int count) {
        int taken = Math.min(count, maxKeptBytes - keptBytes);
        if (keptBytes + taken > kept.length) {
            kept = Arrays.copyOf(kept, Math.min(maxKeptBytes, 2 * (keptBytes + taken)));
        }
        System.arraycopy(view, position, kept, keptBytes, taken);
        keptBytes += taken;
    }

    byte[] takeKept() {
        byte[] taken = Arrays.copyOf(kept, keptBytes);
        keptBytes = 0;
        return taken;
    }

    long line() {
        return line;
    }

    /** The blanks that the current line starts with. */
    int indent() {
        return indent;
    }
}
