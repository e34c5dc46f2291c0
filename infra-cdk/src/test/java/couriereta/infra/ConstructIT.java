package couriereta.infra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds samples/cdk-app with Maven, in a folder of its own and against this build's artifacts alone. */
class ConstructIT {
    private static final Map<String, String> MODULES =
            Map.of("functions/core", "core", "functions/lambda", "lambda", "board", "board", "infra-cdk", "infra");

    @TempDir
    Path folder;

    @Test
    void separateAppSynthesizesTheStageFromTheInstalledArtifact() throws Exception {
        Path app = folder.resolve("app");
        for (String file : List.of("pom.xml", "src/main/java/example/PlatformApp.java")) {
            copy(Synthesized.ROOT.resolve("samples/cdk-app").resolve(file), app.resolve(file));
        }
        Path out = folder.resolve("cdk.out");
        Path log = folder.resolve("maven.log");
        ProcessBuilder maven = new ProcessBuilder(
                        "mvn", "--quiet", "--batch-mode", "-Dmaven.repo.local=" + install(), "compile", "exec:java")
                .directory(app.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        maven.environment().put("CDK_OUTDIR", out.toString());

        assertThat(maven.start().waitFor()).as(Files.readString(log)).isZero();

        JsonNode resources =
                Synthesized.read(out.resolve("Platform.template.json")).required("Resources");
        assertThat(resources
                        .at("/EtaFixMapping/Properties/EventSourceArn/Fn::ImportValue")
                        .asText())
                .isEqualTo("FleetKafkaArn");
        assertThat(resources.at("/EtaFixMapping/Properties/StartingPosition").asText())
                .isEqualTo("TRIM_HORIZON");
        assertThat(resources.at("/EtaEtasTable/Properties").toString()).contains("DataKey", "dispatch");
        assertThat(resources.findValues("AlarmActions"))
                .isNotEmpty()
                .allMatch(actions -> actions.toString().contains("OnCall"));
        assertThat(resources
                        .propertyStream()
                        .filter(resource -> resource.getKey().startsWith("FrontendDefaultPolicy"))
                        .toList()
                        .toString())
                .contains("EtaEtasTable");
        assertThat(out.resolve("asset."
                        + resources.at("/Etaingest/Properties/Code/S3Key").asText()))
                .hasSameBinaryContentAs(Synthesized.ROOT.resolve("functions/lambda/target/courier-eta-functions.jar"));

        JsonNode refresh = resources.at("/Partnerrefresh/Properties");
        String layer = resources
                .path(refresh.at("/Layers/0/Ref").asText())
                .at("/Properties/Content/S3Key")
                .asText();
        assertThat(refresh.at("/VpcConfig/SubnetIds/0/Fn::ImportValue").asText())
                .isEqualTo("PrivateSubnet");
        assertThat(refresh.at("/Environment/Variables/ETA_DB_URL").toString()).contains("PartnerDatabaseHost");
        assertThat(out.resolve("asset." + layer.replace(".zip", "/java/lib/mariadb-java-client.jar")))
                .isNotEmptyFile();
        assertThat(resources.findValue("KafkaBootstrapServers").toString()).contains("PartnerBroker");
    }

    /** A local repository with what {@code mvn install} would add, and links to all else that is in the real one. */
    private Path install() throws IOException {
        Path repository = Files.createDirectories(folder.resolve("repository"));
        try (Stream<Path> groups = Files.list(Path.of(System.getProperty("localRepository")))) {
            for (Path group :
                    groups.filter(path -> !path.endsWith("couriereta")).toList()) {
                Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
            }
        }
        String version = Pattern.compile("<version>(.*?)<")
                .matcher(Files.readString(Synthesized.ROOT.resolve("pom.xml")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        String layout = "couriereta/%1$s/" + version + "/%1$s-" + version + ".%2$s";
        copy(Synthesized.ROOT.resolve("pom.xml"), repository.resolve(layout.formatted("courier-eta", "pom")));
        for (Map.Entry<String, String> module : MODULES.entrySet()) {
            String artifact = "courier-eta-" + module.getValue();
            Path source = Synthesized.ROOT.resolve(module.getKey());
            copy(source.resolve("pom.xml"), repository.resolve(layout.formatted(artifact, "pom")));
            copy(
                    source.resolve("target/" + artifact + "-" + version + ".jar"),
                    repository.resolve(layout.formatted(artifact, "jar")));
        }
        return repository;
    }

    private static void copy(Path source, Path target) throws IOException {
        Files.createDirectories(target.getParent());
        Files.copy(source, target);
    }
}
