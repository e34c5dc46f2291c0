package couriereta.lambda;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Calibration;
import couriereta.settings.InvalidSettingException;
import couriereta.settings.Setting;
import couriereta.text.Numbers;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A {@link Calibration} as versioned JSON. A file that cannot be used is an {@link InvalidSettingException}. */
public final class CalibrationFile {
    private static final int FACTORS_FORMAT = 1;
    private static final int FIRST_MODEL_FORMAT = 2;
    private static final int MODEL_FORMAT = 3;
    private static final int MAX_BYTES = 16 << 20;

    private CalibrationFile() {}

    /** From the value of {@code ETA_CALIBRATION}: a file's path, or nothing. */
    public static Calibration load(String setting) {
        return setting.isEmpty() ? Calibration.NONE : read(Path.of(setting), Setting.CALIBRATION.variable());
    }

    public static Calibration read(Path file) {
        return read(file, "calibration");
    }

    private static Calibration read(Path file, String role) {
        String problem;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length <= MAX_BYTES) {
                return parse(mapper().readTree(bytes));
            }
            problem = "it is over the limit of 16 MiB";
        } catch (NoSuchFileException e) {
            problem = "no such file";
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            problem =
                    "not valid JSON" + (at == null ? "" : " at line " + at.getLineNr()) + ": " + e.getOriginalMessage();
        } catch (IOException e) {
            problem = "cannot read it: " + e.getMessage();
        } catch (IllegalArgumentException | DateTimeException e) {
            problem = e.getMessage();
        }
        throw new InvalidSettingException(role + " " + file + ": " + problem);
    }

    /** Not a constant: a function without a calibration would pay for it at each cold start. */
    private static JsonMapper mapper() {
        return JsonMapper.builder()
                .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // To be refused by name.
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
    }

    /** From the tree: binding to records needs as much code to name a bad field, and starts more slowly. */
    private static Calibration parse(JsonNode root) {
        if (!root.has("format")) {
            throw new IllegalArgumentException("it has no format; expected a file that `courier-eta calibrate` wrote");
        }
        double format = number(root, "format");
        if (format != FACTORS_FORMAT && format != FIRST_MODEL_FORMAT && format != MODEL_FORMAT) {
            throw new IllegalArgumentException(
                    "it has format " + root.get("format") + ", and this version reads formats 1 to 3");
        }
        Map<String, Calibration.Zone> zones = new HashMap<>();
        for (JsonNode zone : list(root, "zones")) {
            String name = text(zone, "zone");
            double time = format == FACTORS_FORMAT ? number(zone, "time") : 1;
            if (zones.put(name, new Calibration.Zone(number(zone, "urban_factor"), time)) != null) {
                throw new IllegalArgumentException("zone " + name + " is listed twice");
            }
        }
        Double urbanFactor = root.path("urban_factor").isNull() ? null : number(root, "urban_factor");
        ZoneId timeZone = ZoneId.of(text(root, "time_zone"));
        if (format != FACTORS_FORMAT) {
            return Calibration.of(
                    urbanFactor, zones, timeZone, ModelJson.read(root.path("model"), format == FIRST_MODEL_FORMAT));
        }
        List<Double> hours = new ArrayList<>();
        list(root, "hours").forEach(factor -> hours.add(asNumber(factor, "hours")));
        List<Calibration.Distance> distances = new ArrayList<>();
        for (JsonNode at : list(root, "distances")) {
            distances.add(new Calibration.Distance(
                    number(at, "km"),
                    new Calibration.Factors(number(at, "time"), number(at, "earliest"), number(at, "latest"))));
        }

        return new Calibration(urbanFactor, zones, timeZone, hours, distances, null);
    }

    static JsonNode list(JsonNode parent, String name) {
        if (!parent.path(name).isArray()) {
            throw new IllegalArgumentException(name + " must be a list");
        }
        return parent.path(name);
    }

    static String text(JsonNode parent, String name) {
        if (!parent.hasNonNull(name) || !parent.path(name).isValueNode()) {
            throw new IllegalArgumentException(name + " must be text");
        }
        return parent.path(name).asText().strip();
    }

    static double number(JsonNode parent, String name) {
        return asNumber(parent.path(name), name);
    }

    private static double asNumber(JsonNode value, String name) {
        BigDecimal number = Numbers.parse(value.asText().strip());
        if (number == null) {
            throw new IllegalArgumentException(
                    value.isMissingNode() ? name + " is missing" : name + " " + value + " is not a number");
        }
        return number.doubleValue();
    }

    /** The text of a file with a model. {@code about} tells its readers where it came from, and has no effect. */
    public static String toJson(Calibration calibration, String about) throws JsonProcessingException {
        ObjectNode root = JsonNodeFactory.instance
                .objectNode()
                .put("format", MODEL_FORMAT)
                .put("about", about)
                .put("urban_factor", calibration.urbanFactor())
                .put("time_zone", calibration.timeZone().getId());

        ArrayNode zones = root.putArray("zones");
        new TreeMap<>(calibration.zones())
                .forEach((name, zone) -> zones.addObject().put("zone", name).put("urban_factor", zone.urbanFactor()));
        root.set("model", ModelJson.write(requireNonNull(calibration.model())));
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
        return mapper().writer(layout).writeValueAsString(root) + "\n";
    }
}
