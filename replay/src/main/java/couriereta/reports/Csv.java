package couriereta.reports;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import couriereta.text.Numbers;
import java.io.IOException;
import java.io.Writer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV that is safe to open in a spreadsheet. */
final class Csv {
    /** What a spreadsheet takes for the start of a formula, also behind spaces and in the wide forms of Asian keyboards. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[-=+@\\x{ff0d}\\x{ff1d}\\x{ff0b}\\x{ff20}]");

    private static final CsvMapper MAPPER = CsvMapper.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .build();

    private Csv() {}

    /** It takes a list of cells for each line. Closing it leaves {@code out} open. */
    static SequenceWriter to(Writer out) throws IOException {
        return MAPPER.writer().writeValues(out);
    }

    static String cell(@Nullable Object value) {
        if (value instanceof Number number) {
            return Numbers.brief(number.doubleValue());
        }
        String text = value == null ? "" : value.toString();
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
