package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * UTF-8 that carries stray bytes through a JSON parser, each as a lone surrogate. kcat prints a payload's bytes as they
 * are, and a schema registry prefix is rarely valid UTF-8.
 */
final class LosslessText {
    private static final int STRAY_BYTE = 0xDC00;

    private LosslessText() {}

    static String decode(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0 ? text : decodeWithStrays(bytes);
    }

    private static String decodeWithStrays(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        while (decoder.decode(in, out, true).isError()) {
            out.put((char) (STRAY_BYTE | (in.get() & 0xFF)));
        }
        return out.flip().toString();
    }

    static byte[] encode(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isLowSurrogate(text.charAt(at))) {
                return encodeWithStrays(text);
            }
        }
        return text.getBytes(UTF_8);
    }

    private static byte[] encodeWithStrays(String text) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(text.length());
        int start = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            if ((text.codePointAt(at) & ~0xFF) == STRAY_BYTE) {
                out.writeBytes(text.substring(start, at).getBytes(UTF_8));
                out.write(text.charAt(at));
                start = at + 1;
            }
        }
        out.writeBytes(text.substring(start).getBytes(UTF_8));
        return out.toByteArray();
    }
}
