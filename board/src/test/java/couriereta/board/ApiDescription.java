package couriereta.board;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import couriereta.testing.Project;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** docs/openapi.yaml as a judge of real requests and answers. To it, a field that is not described is a fault. */
final class ApiDescription {
    static final Path FILE = Project.ROOT.resolve("docs/openapi.yaml");

    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            builder -> builder.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

    /** One method of one path. */
    record Operation(String method, String path, JsonNode described) {}

    final JsonNode document;

    /** As "GET /api/delivery 404". */
    final Set<String> checked = new TreeSet<>();

    private final Map<JsonNode, Schema> validators = new HashMap<>();

    ApiDescription() throws IOException {
        document = new YAMLMapper().readTree(FILE.toFile());
        document.at("/components/schemas").forEach(ApiDescription::closeParts);
    }

    /** The published schemas are open, so that a client outlives a new field. */
    private static void closeParts(JsonNode schema) {
        Stream.concat(
                        schema.path("properties").valueStream(),
                        Stream.of(schema.path("items"), schema.path("additionalProperties")))
                .filter(JsonNode::isObject)
                .forEach(part -> closeParts(((ObjectNode) part).put("unevaluatedProperties", false)));
        schema.path("allOf").forEach(ApiDescription::closeParts);
    }

    List<Operation> operations() {
        return document.required("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> new Operation(
                                method.getKey().toUpperCase(Locale.ROOT), path.getKey(), method.getValue())))
                .toList();
    }

    List<String> queryParameters(Operation operation) {
        return operation
                .described()
                .path("parameters")
                .valueStream()
                .map(this::resolved)
                .filter(parameter -> parameter.required("in").asText().equals("query"))
                .map(parameter -> parameter.required("name").asText())
                .toList();
    }

    /** Fails unless the route, the status and the body are as described. A request that succeeded must be so too. */
    JsonNode check(HttpResponse<String> answer) throws IOException {
        Operation operation = operationOf(answer.request().method(), answer.uri());
        String name = operation.method() + " " + operation.path() + " " + answer.statusCode();
        JsonNode body = Scene.JSON.readTree(answer.body());
        assertThat(answer.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/json");
        assertThat(faultsOf(operation, answer.statusCode(), body))
                .as("%s: %s", name, body)
                .isEmpty();
        if (answer.statusCode() == 200 && answer.uri().getRawQuery() != null) {
            assertThat(answer.uri().getRawQuery().split("&", -1))
                    .allSatisfy(pair -> assertThat(queryParameters(operation)).contains(pair.split("=", -1)[0]));
        }
        checked.add(name);
        return body;
    }

    Operation operationOf(String method, URI address) {
        return operations().stream()
                .filter(operation ->
                        operation.method().equals(method) && operation.path().equals(address.getPath()))
                .findAny()
                .orElseThrow(() -> new AssertionError(method + " " + address.getPath() + " is not described"));
    }

    List<String> faultsOf(Operation operation, int status, JsonNode body) {
        JsonNode response = operation.described().path("responses").path(String.valueOf(status));
        return response.isMissingNode() ? List.of("the status is not described") : faultsOf(resolved(response), body);
    }

    /** {@code message} is a response or a request body. */
    List<String> faultsOf(JsonNode message, JsonNode body) {
        return validators
                .computeIfAbsent(message.requiredAt("/content/application~1json/schema"), this::strictly)
                .validate(body)
                .stream()
                .map(Object::toString)
                .toList();
    }

    private Schema strictly(JsonNode schema) {
        ObjectNode root = schema.<ObjectNode>deepCopy().put("unevaluatedProperties", false);
        // An answer is wholly one of its alternatives.
        root.path("anyOf").forEach(one -> ((ObjectNode) one).put("unevaluatedProperties", false));
        root.putObject("components").set("schemas", document.at("/components/schemas"));
        return REGISTRY.getSchema(root);
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? document.requiredAt(node.get("$ref").asText().substring(1)) : node;
    }
}
