package couriereta.recording;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.Map;

/** A temporary file that grows at its end and is read anywhere. */
final class ScratchFile implements AutoCloseable {
    private final ScratchDisk disk;
    private final FileChannel channel;
    private final OutputStream out;
    private long length;
    private long flushed;

    ScratchFile(ScratchDisk disk) {
        this.disk = disk;
        try {
            channel = disk.newFile();
        } catch (IOException e) {
            throw disk.failure(e);
        }
        out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
    }

    /** Returns the position of the bytes. */
    long append(byte[] bytes) {
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw disk.failure(e);
        }
        length += bytes.length;
        return length - bytes.length;
    }

    long length() {
        return length;
    }

    void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw disk.failure(e);
        }
        flushed = length;
    }

    /** For one thread, once the file has stopped growing. */
    Reader newReader() {
        return new Reader();
    }

    /** Reads ahead in several places at once, as a dump that lists one partition after another needs. */
    final class Reader {
        private static final int BLOCK_BYTES = 8 << 10;
        private static final int MOST_BLOCKS = 1024;

        private final Map<Long, ByteBuffer> blocks = new HashMap<>();

        ByteBuffer read(long position, int count) {
            int start = (int) (position % BLOCK_BYTES);
            if (start + count > BLOCK_BYTES) {
                return ScratchFile.this.read(position, count);
            }
            if (blocks.size() == MOST_BLOCKS) {
                blocks.clear();
            }
            return blocks.computeIfAbsent(position - start, this::block).slice(start, count);
        }

        private ByteBuffer block(long position) {
            return ScratchFile.this.read(position, (int) Math.min(BLOCK_BYTES, length - position));
        }
    }

    ByteBuffer read(long position, int count) {
        if (position + count > flushed) {
            flush();
        }
        ByteBuffer bytes = ByteBuffer.allocate(count);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, position + bytes.position()) < 0) {
                    throw new EOFException("a temporary file was cut short");
                }
            }
        } catch (IOException e) {
            throw disk.failure(e);
        }
        return bytes.flip();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw disk.failure(e);
        }
    }
}
