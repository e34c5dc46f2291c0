package couriereta.reports;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import couriereta.text.Ids;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** How the two commands print. */
final class ReportPrinter {
    static final JsonMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            // A ledger that breaks off must not look whole.
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    private ReportPrinter() {}

    static void json(Object value, PrintWriter out) throws IOException {
        out.printf("%s%n", JSON.writerWithDefaultPrettyPrinter().writeValueAsString(value))
                .flush();
    }

    static void lines(List<String> lines, PrintWriter out) {
        lines.forEach(line -> out.println(Ids.printable(line)));
        out.flush();
    }
}
