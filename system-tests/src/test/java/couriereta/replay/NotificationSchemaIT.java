package couriereta.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import couriereta.cli.AllCommands;
import couriereta.estimate.RiskCause;
import couriereta.notify.EventType;
import couriereta.simulator.FleetShape;
import couriereta.simulator.Simulation;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the events, and the manual's examples, to the published schema. */
class NotificationSchemaIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(read("docs/notifications.schema.json"));

    @Test
    void everyEventOfADirtyFleetFitsAndHasNothingThatTheSchemaLeavesOut(@TempDir Path folder) throws IOException {
        Simulation files = Simulation.in(folder);
        files.write(new FleetShape(40, 4, 5, 7), Instant.parse("2026-03-10T11:00:00Z"), Duration.ofMinutes(30));
        Path out = folder.resolve("out");
        AllCommands.run(
                "replay",
                files.events(),
                "--deliveries",
                files.deliveries(),
                "--out",
                out,
                "--until",
                "2026-03-10T11:40:00Z");
        JsonNode definitions =
                JSON.readTree(read("docs/notifications.schema.json")).required("$defs");

        List<JsonNode> events = JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(out.resolve("notifications.jsonl").toFile())
                .readAll();

        assertThat(events).hasSizeGreaterThan(500).allSatisfy(event -> {
            assertThat(schema.validate(event)).isEmpty();
            JsonNode described = definitions.at(
                    isOfIncident(event.get("type").asText()) ? "/incident/properties" : "/row/properties");
            assertThat(event.get("data").fieldNames()).toIterable().allMatch(described::has);
        });
        assertThat(events)
                .extracting(event -> event.get("type").asText())
                .contains(
                        "courier-eta.incident_opened", "courier-eta.incident_worsened", "courier-eta.incident_closed");
        assertThat(events).anyMatch(event -> event.get("data").has("order_id"));
        assertThat(events).extracting(event -> event.get("id")).doesNotHaveDuplicates();
    }

    @Test
    void manualHasAnExampleOfEachEvent() throws IOException {
        String manual = read("docs/reference/events.md");
        List<String> examples = Pattern.compile("(?s)```json\n(.*?)```")
                .matcher(manual)
                .results()
                .map(block -> block.group(1))
                .toList();
        ObjectNode whole = (ObjectNode) JSON.readTree(examples.get(0));
        ObjectNode incident = (ObjectNode) JSON.readTree(examples.get(1));

        for (EventType type : EventType.values()) {
            String data = Pattern.compile("\\| `" + type.label() + "` .*`(\\{.*})` \\|")
                    .matcher(manual)
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
            ObjectNode event = (isOfIncident(type.qualifiedName()) ? incident : whole)
                    .deepCopy()
                    .put("type", type.qualifiedName());
            event.withObjectProperty("data").setAll((ObjectNode) JSON.readTree(data));

            assertThat(schema.validate(event)).as(type.label()).isEmpty();
        }
        assertThat(schema.validate(whole)).isEmpty();
        assertThat(schema.validate(incident)).isEmpty();
        assertThat(schema.validate(whole.put("type", EventType.INCIDENT_OPENED.qualifiedName())))
                .as("an incident with a row's data")
                .isNotEmpty();
        assertThat(schema.validate(incident.put("type", EventType.SIGNAL_CHANGED.qualifiedName())))
                .as("a row's event with an incident's data")
                .isNotEmpty();
        assertThat(schema.validate(whole.put("type", EventType.FINISHED.qualifiedName())))
                .as("finished without an outcome")
                .isNotEmpty();
        assertThat(manual)
                .contains(Stream.of(RiskCause.values())
                        .map(cause -> "`" + cause.label() + "`")
                        .toList());
    }

    private static boolean isOfIncident(String type) {
        return type.startsWith("courier-eta.incident_");
    }

    private static String read(String file) {
        return assertDoesNotThrow(() -> Files.readString(Cli.PROJECT.resolve(file)));
    }
}
