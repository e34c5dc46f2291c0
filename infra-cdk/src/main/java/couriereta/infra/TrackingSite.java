package couriereta.infra;

import couriereta.lambda.board.PagePolicy;
import couriereta.lambda.tracking.TrackingApi;
import java.util.List;
import java.util.Map;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.Fn;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.apigatewayv2.HttpApi;
import software.amazon.awscdk.services.certificatemanager.Certificate;
import software.amazon.awscdk.services.cloudfront.BehaviorOptions;
import software.amazon.awscdk.services.cloudfront.CacheHeaderBehavior;
import software.amazon.awscdk.services.cloudfront.CachePolicy;
import software.amazon.awscdk.services.cloudfront.Distribution;
import software.amazon.awscdk.services.cloudfront.ResponseCustomHeader;
import software.amazon.awscdk.services.cloudfront.ResponseCustomHeadersBehavior;
import software.amazon.awscdk.services.cloudfront.ResponseHeadersPolicy;
import software.amazon.awscdk.services.cloudfront.SecurityPolicyProtocol;
import software.amazon.awscdk.services.cloudfront.ViewerProtocolPolicy;
import software.amazon.awscdk.services.cloudfront.origins.HttpOrigin;
import software.amazon.awscdk.services.s3.deployment.Source;
import software.constructs.Construct;

/** The tracking page behind CloudFront, with its API under the same address. */
final class TrackingSite extends Construct {
    final String address;

    /** What a domain of the company's own must point to. */
    final String cloudFrontName;

    TrackingSite(Construct scope, Deployment deployment, TrackingChoice choice, HttpApi api) {
        super(scope, "Site");
        // No stage has an underscore, so this is not the name of another stage's board.
        String name = deployment.name(Stack.of(this).getRegion()) + "_tracking";
        PageFiles files = new PageFiles(this, name);
        ResponseHeadersPolicy headers = ResponseHeadersPolicy.Builder.create(this, "Headers")
                .responseHeadersPolicyName(name)
                .securityHeadersBehavior(
                        PageFiles.securityHeaders(PagePolicy.of(choice.tiles().orElse(null), List.of())))
                .customHeadersBehavior(ResponseCustomHeadersBehavior.builder()
                        .customHeaders(List.of(ResponseCustomHeader.builder()
                                .header("X-Robots-Tag")
                                .value("noindex, nofollow")
                                .override(true)
                                .build()))
                        .build())
                .build();
        CachePolicy byToken = CachePolicy.Builder.create(this, "ByToken")
                .cachePolicyName(name)
                .headerBehavior(CacheHeaderBehavior.allowList(TrackingApi.TOKEN_HEADER))
                .minTtl(Duration.seconds(0))
                .defaultTtl(Duration.seconds(0))
                .maxTtl(Duration.seconds(TrackingApi.CACHED_FOR.toSeconds()))
                .build();
        Distribution.Builder builder = Distribution.Builder.create(this, "Distribution")
                .comment(deployment.name("tracking"))
                .defaultRootObject("index.html")
                .defaultBehavior(files.servedWith(headers))
                .additionalBehaviors(Map.of(
                        "/" + TrackingApi.PATH,
                        BehaviorOptions.builder()
                                .origin(new HttpOrigin(Fn.select(2, Fn.split("/", api.getApiEndpoint()))))
                                .viewerProtocolPolicy(ViewerProtocolPolicy.HTTPS_ONLY)
                                .cachePolicy(byToken)
                                .responseHeadersPolicy(headers)
                                .build()));
        choice.domain()
                .ifPresent(domain -> builder.domainNames(List.of(domain.name()))
                        .certificate(Certificate.fromCertificateArn(this, "Certificate", domain.certificateArn()))
                        .minimumProtocolVersion(SecurityPolicyProtocol.TLS_V1_2_2021));
        Distribution distribution = builder.build();
        Nag.accept(distribution, "CFR1", "A recipient may open their link from anywhere.");
        Nag.accept(distribution, "CFR2", "The API is cached and throttled, and reads no table for a wrong token.");
        Nag.accept(distribution, "CFR3", "Its log would hold the recipients' IP addresses.");
        if (choice.domain().isEmpty()) {
            Nag.accept(distribution, "CFR4", "CloudFront's own domain name allows no choice of TLS versions.");
        }
        files.upload(
                distribution,
                List.of(Source.asset(
                        BundledAssets.trackingPage(Shorthand.outputFolder(this)).toString())));
        cloudFrontName = distribution.getDistributionDomainName();
        address = "https://" + choice.domain().map(TrackingChoice.Domain::name).orElse(cloudFrontName) + "/";
    }
}
