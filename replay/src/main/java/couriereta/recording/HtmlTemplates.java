package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;

/** Fills the HTML templates, which escape whatever they are given. */
public final class HtmlTemplates {
    private HtmlTemplates() {}

    /** The template is a resource beside {@code owner}. */
    public static String fill(Class<?> owner, String template, Object model) {
        try (Reader text = new InputStreamReader(requireNonNull(owner.getResourceAsStream(template)), UTF_8)) {
            return Mustache.compiler().compile(text).execute(model);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
