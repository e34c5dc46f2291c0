package couriereta.board;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import couriereta.local.Endpoints;
import couriereta.local.LocalDynamo;
import couriereta.testing.Project;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.Locale;
import java.util.stream.Stream;

/** npm's oidc-provider on loopback. It asks for a password, and keeps a login session in a cookie. */
final class LocalIssuer implements AutoCloseable {
    static final String CLIENT = "board";
    static final String PROGRAMS = "https://eta.example.com";
    static final String PASSWORD = "correct horse";

    /** The ways in which it can differ from a healthy oidc-provider. */
    enum Trait {
        /** Takes requests and never answers. */
        HANGING,
        /** Answers 503. */
        DOWN,
        /** Names no {@code end_session_endpoint}. */
        NO_END_SESSION,
        /** Gives a refresh token without {@code prompt=consent}, as Cognito and Microsoft do. */
        UNASKED_REFRESH;

        private String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    final RSAKey key;
    final String address;
    final String tokenOrigin;

    private final Process node;
    private final BufferedReader answers;

    private LocalIssuer(RSAKey key, Process node) throws IOException {
        this.key = key;
        this.node = node;
        answers = node.inputReader(UTF_8);
        address = answers.readLine();
        tokenOrigin = answers.readLine();
    }

    static LocalIssuer start() throws IOException, JOSEException {
        RSAKey key = new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate();
        String script = Project.ROOT.resolve("board/test-tools/issuer.mjs").toString();
        LocalIssuer issuer = new LocalIssuer(
                key,
                new ProcessBuilder("node", script, key.toJSONString())
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start());
        assertThat(issuer.address).as("the first line of " + script).isNotNull();
        return issuer;
    }

    /** A board with four deliveries behind this issuer, whose client is registered as docs/how-to/host-the-board.md says. */
    Scene guard(LocalDynamo dynamo, String... options) {
        Stream<String> signIn = Stream.of("--no-tiles", "--oidc-issuer=" + address, "--oidc-client=" + CLIENT);
        Scene scene = new Scene(
                dynamo,
                Scene.SETTINGS,
                Endpoints.allAt(dynamo.endpoint()),
                Stream.concat(signIn, Stream.of(options)).toArray(String[]::new));
        register(scene.board.address(), "authorization_code refresh_token");
        scene.oneOfEachLevel();
        return scene;
    }

    void register(URI board, String grantTypes) {
        command("register " + CLIENT + " " + board + " " + grantTypes);
    }

    /** Registers a program, which then asks for a token with its client credentials, as docs/how-to/use-the-api.md does. */
    String programsToken(String audience, String scope) throws IOException, InterruptedException {
        command("program reports secret");
        HttpRequest request = HttpRequest.newBuilder(URI.create(tokenOrigin + "/token"))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString("reports:secret".getBytes(UTF_8)))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(
                        "grant_type=client_credentials&resource=" + audience + "&scope=" + scope))
                .build();
        String answer = HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
        assertThat(answer).contains("access_token");
        return Scene.JSON.readTree(answer).required("access_token").asText();
    }

    void tokensLast(int seconds) {
        command("lifetime " + seconds);
    }

    /** As an administrator would: no refresh token works after this. */
    void revokeGrants() {
        command("revoke");
    }

    void add(Trait trait) {
        command("add " + trait.word());
    }

    void remove(Trait trait) {
        command("remove " + trait.word());
    }

    private void command(String line) {
        try {
            node.outputWriter(UTF_8).append(line).append('\n').flush();
            assertThat(answers.readLine()).as(line).isEqualTo("ok");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        node.destroy();
    }
}
