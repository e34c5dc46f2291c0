package couriereta.recording;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one CSV dialect of the header and the rows, so that both are cut at the same places. */
final class CsvRows implements Closeable {
    private static final CsvFactory CSV = new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES);

    private final CsvParser parser;

    CsvRows(Reader text, char separator) throws IOException {
        parser = CSV.createParser(text);
        parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
    }

    /** The next row's cells, or null at the end. */
    @Nullable
    List<String> next() throws IOException {
        if (parser.nextToken() != JsonToken.START_ARRAY) {
            return null;
        }
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
            cells.add(parser.getText());
        }
        return cells;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
