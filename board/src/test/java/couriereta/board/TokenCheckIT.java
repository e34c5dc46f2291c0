package couriereta.board;

import static couriereta.board.LocalIssuer.CLIENT;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import couriereta.estimate.RiskLevel;
import couriereta.lambda.dynamo.Table;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the board's own server makes of a token, without a browser. */
class TokenCheckIT extends SceneFixture {
    private LocalIssuer issuer;
    private Scene guarded;

    @BeforeEach
    void startIssuer() throws Exception {
        issuer = LocalIssuer.start();
        guarded = issuer.guard(dynamo);
    }

    @AfterEach
    void stopIssuer() {
        guarded.close();
        issuer.close();
    }

    @Test
    void onlyAValidTokenGetsAPositionOrAnId() throws Exception {
        JWTClaimsSet good = claims(issuer.address, CLIENT, 600);
        String valid = signed(good, issuer.key);
        SignedJWT selfSigned = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), good);
        selfSigned.sign(new MACSigner(new byte[32]));
        Map<String, String> refused = Map.of(
                "none", "",
                "expired", signed(claims(issuer.address, CLIENT, -60), issuer.key),
                "another issuer's", signed(claims(issuer.address + "/elsewhere", CLIENT, 600), issuer.key),
                "another audience's", signed(claims(issuer.address, "payroll", 600), issuer.key),
                "unsigned", new PlainJWT(good).serialize(),
                "with another's signature",
                        signed(
                                good,
                                new RSAKeyGenerator(2048)
                                        .keyID(issuer.key.getKeyID())
                                        .generate()),
                "signed with an unknown key",
                        signed(good, new RSAKeyGenerator(2048).keyID("unknown").generate()),
                "signed with a shared key", selfSigned.serialize());

        for (String path : List.of("api/deliveries", "api/delivery?id=D-ok")) {
            assertThat(ask(path, valid).body()).contains("D-ok");
            for (Map.Entry<String, String> token : refused.entrySet()) {
                HttpResponse<String> answer = ask(path, token.getValue());
                assertThat(answer.statusCode()).as(token.getKey()).isEqualTo(401);
                assertThat(answer.body()).doesNotContain("D-ok", "ana");
            }
        }
    }

    @Test
    void programReadsWithItsClientCredentialsOnlyWhereAskedForAndOnlyWithTheScope() throws Exception {
        String token = issuer.programsToken(LocalIssuer.PROGRAMS, "courier-eta/read");
        assertThat(ask("api/deliveries", token).statusCode()).isEqualTo(401);

        guarded.close();
        guarded = issuer.guard(dynamo, "--api-audience=" + LocalIssuer.PROGRAMS);

        for (String path : List.of("api/deliveries", "api/deliveries?limit=4", "api/delivery?id=D-ok")) {
            assertThat(ask(path, token).body()).contains("D-ok");
        }
        HttpResponse<String> otherScope =
                ask("api/deliveries", issuer.programsToken(LocalIssuer.PROGRAMS, "payroll/read"));
        assertThat(otherScope.statusCode()).isEqualTo(403);
        assertThat(otherScope.body()).contains("needs the scope courier-eta/read");
        assertThat(ask("api/deliveries", issuer.programsToken("https://payroll.example.com", "courier-eta/read"))
                        .statusCode())
                .isEqualTo(401);
        assertThat(ask("api/deliveries", signed(claims(issuer.address, CLIENT, 600), issuer.key))
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void programCannotActEvenWithATokenThatNamesThePagesClient() throws Exception {
        guarded.close();
        guarded = issuer.guard(dynamo, "--api-audience=" + LocalIssuer.PROGRAMS);
        guarded.incident("dani", RiskLevel.HIGH, 9, "D-high");
        String take = "{\"incident_id\": \"of-dani\", \"action\": \"take\"}";
        String mixed = signed(
                new JWTClaimsSet.Builder(claims(issuer.address, CLIENT, 600))
                        .claim("azp", "reports")
                        .build(),
                issuer.key);

        for (String token : List.of(issuer.programsToken(LocalIssuer.PROGRAMS, "courier-eta/read"), mixed)) {
            assertThat(ask("api/incidents", token).body()).contains("of-dani");
            assertThat(guarded.post(take, "Authorization", "Bearer " + token).statusCode())
                    .isEqualTo(403);
        }
        assertThat(dynamo.items(Table.ACTIONS)).isEmpty();
        String dispatchers = signed(claims(issuer.address, CLIENT, 600), issuer.key);
        assertThat(guarded.post(take, "Authorization", "Bearer " + dispatchers).statusCode())
                .isEqualTo(200);
    }

    @Test
    void keysThatCannotBeReadAreLoggedAndNotBlamedOnTheToken() throws Exception {
        String valid = signed(claims(issuer.address, CLIENT, 600), issuer.key);
        issuer.add(LocalIssuer.Trait.DOWN);

        // Nimbus allows two downloads in a row, and then answers from its rate limit.
        for (int request = 0; request < 4; request++) {
            assertThat(ask("api/deliveries", valid).statusCode()).isEqualTo(502);
        }
        assertThat(guarded.boardLog)
                .anyMatch(line -> line.contains("cannot read the issuer's keys") && line.contains("503"));
    }

    @Test
    void policyNamesTheIssuersOriginsAndNoOther() throws Exception {
        String policy = guarded.request("GET", "")
                .headers()
                .firstValue("Content-Security-Policy")
                .orElseThrow();

        assertThat(policy)
                .startsWith("default-src 'none'; script-src 'self';")
                .contains("img-src 'self' data:;")
                .doesNotContain("unsafe");
        assertThat(policy.replaceFirst(".*connect-src ([^;]*);.*", "$1").split(" ", -1))
                .containsExactlyInAnyOrder("'self'", issuer.address, issuer.tokenOrigin);
    }

    private HttpResponse<String> ask(String path, String token) throws Exception {
        return guarded.request("GET", path, "Authorization", "Bearer " + token);
    }

    private static JWTClaimsSet claims(String issuer, String audience, long seconds) {
        return new JWTClaimsSet.Builder()
                .issuer(issuer)
                .subject("ana")
                .audience(audience)
                .claim("exp", Instant.now().getEpochSecond() + seconds)
                .build();
    }

    private static String signed(JWTClaimsSet claims, RSAKey key) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(), claims);
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }
}
