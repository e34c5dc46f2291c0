package couriereta.infra;

import couriereta.lambda.board.PageSignIn;
import java.util.List;
import java.util.Map;
import software.amazon.awscdk.Fn;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.apigatewayv2.HttpApi;
import software.amazon.awscdk.services.cloudfront.AllowedMethods;
import software.amazon.awscdk.services.cloudfront.BehaviorOptions;
import software.amazon.awscdk.services.cloudfront.CachePolicy;
import software.amazon.awscdk.services.cloudfront.Distribution;
import software.amazon.awscdk.services.cloudfront.OriginRequestPolicy;
import software.amazon.awscdk.services.cloudfront.ResponseHeadersPolicy;
import software.amazon.awscdk.services.cloudfront.ViewerProtocolPolicy;
import software.amazon.awscdk.services.cloudfront.origins.HttpOrigin;
import software.amazon.awscdk.services.s3.deployment.Source;
import software.constructs.Construct;

/** The board's page behind CloudFront, with the API under the same address. The page's files hold no data. */
final class BoardSite extends Construct {
    final String address;
    private final PageFiles files;
    private final Distribution distribution;

    BoardSite(Construct scope, Deployment deployment, HttpApi api, String contentPolicy) {
        super(scope, "Site");
        String name = deployment.name(Stack.of(this).getRegion());
        files = new PageFiles(this, name);
        ResponseHeadersPolicy headers = ResponseHeadersPolicy.Builder.create(this, "Headers")
                .responseHeadersPolicyName(name)
                .securityHeadersBehavior(PageFiles.securityHeaders(contentPolicy))
                .build();
        distribution = Distribution.Builder.create(this, "Distribution")
                .comment(deployment.name("board"))
                .defaultRootObject("index.html")
                .defaultBehavior(files.servedWith(headers))
                // A cached answer would be served without a look at the token.
                .additionalBehaviors(Map.of(
                        "/api/*",
                        BehaviorOptions.builder()
                                .origin(new HttpOrigin(Fn.select(2, Fn.split("/", api.getApiEndpoint()))))
                                .viewerProtocolPolicy(ViewerProtocolPolicy.HTTPS_ONLY)
                                .allowedMethods(AllowedMethods.ALLOW_ALL)
                                .cachePolicy(CachePolicy.CACHING_DISABLED)
                                .originRequestPolicy(OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER)
                                .responseHeadersPolicy(headers)
                                .build()))
                .build();
        Nag.accept(distribution, "CFR1", "Sign-in decides who gets data, wherever they are.");
        Nag.accept(distribution, "CFR2", "The API checks a token before any code runs, and is throttled.");
        Nag.accept(distribution, "CFR3", "Its log would hold the ids in the queries. The API logs who asked.");
        Nag.accept(distribution, "CFR4", "CloudFront's own domain name allows no choice of TLS versions.");
        address = "https://" + distribution.getDistributionDomainName() + "/";
    }

    void publish(PageSignIn signIn) {
        files.upload(
                distribution,
                List.of(
                        Source.asset(
                                BundledAssets.page(Shorthand.outputFolder(this)).toString()),
                        Source.jsonData(PageSignIn.FILE, signIn.toJson())));
    }
}
