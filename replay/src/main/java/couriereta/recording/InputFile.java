package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.settings.UsageException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.ReaderInputStream;

/** A file that the user named, and the messages about it. */
record InputFile(Path path) {
    /** Its bytes, unzipped and in UTF-8. The content decides, because Firehose's objects have no extension. */
    InputStream open() throws IOException {
        InputStream in = new BufferedInputStream(new FileInputStream(path.toFile()));
        try {
            in.mark(4);
            String magic = HexFormat.of().formatHex(in.readNBytes(4));
            in.reset();
            if (magic.equals("504b0304")) {
                throw problem("it is a ZIP archive or a workbook; unpack it, or save it as text");
            }
            // What PowerShell's > and a spreadsheet's "Unicode text" write.
            if (magic.startsWith("fffe") || magic.startsWith("feff")) {
                return ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, UTF_16))
                        .setCharset(UTF_8)
                        .get();
            }
            return magic.startsWith("1f8b") ? new GZIPInputStream(in, 1 << 16) : in;
        } catch (IOException | UsageException e) {
            in.close();
            throw e;
        }
    }

    UsageException problem(String cause) {
        return new UsageException(path + ": " + cause);
    }

    UsageException problem(long line, String cause) {
        return new UsageException(path + ", line " + line + ": " + cause);
    }

    UsageException unreadable(IOException cause) {
        if (cause instanceof FileNotFoundException) {
            return new UsageException("cannot read " + cause.getMessage(), cause);
        }
        boolean damaged = cause instanceof EOFException || cause instanceof ZipException;
        return problem(damaged ? "the gzip data is cut short or damaged" : String.valueOf(cause.getMessage()));
    }
}
