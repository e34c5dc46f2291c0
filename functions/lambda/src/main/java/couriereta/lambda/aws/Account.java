package couriereta.lambda.aws;

import couriereta.settings.UsageException;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;

/** Where a command finds AWS, and as whom. What is missing is a {@link UsageException}. */
public record Account(
        Region region,
        AwsCredentialsProvider credentials,
        @Nullable URI endpoint) {
    /** Each null is whatever the AWS CLI would use. */
    public static Account signedIn(@Nullable String profile, @Nullable String region, @Nullable URI endpoint) {
        Region where = regionOf(profile, region);
        if (endpoint != null
                && (endpoint.getHost() == null
                        || !String.valueOf(endpoint.getScheme()).matches("https?"))) {
            throw new UsageException("--endpoint must be an address such as http://127.0.0.1:8410, not " + endpoint);
        }
        return new Account(where, credentialsOf(profile), endpoint);
    }

    public void wire(AwsClientBuilder<?, ?> builder) {
        builder.region(region).credentialsProvider(credentials).endpointOverride(endpoint);
    }

    private static Region regionOf(@Nullable String profile, @Nullable String region) {
        try {
            return region == null || region.isBlank()
                    ? DefaultAwsRegionProviderChain.builder()
                            .profileName(profile)
                            .build()
                            .getRegion()
                    : Region.of(region);
        } catch (SdkException none) {
            throw new UsageException("no AWS region is set; give --region, or set AWS_REGION", none);
        }
    }

    private static AwsCredentialsProvider credentialsOf(@Nullable String profile) {
        AwsCredentialsProvider provider = profile == null
                ? DefaultCredentialsProvider.builder().build()
                : ProfileCredentialsProvider.create(profile);
        try {
            provider.resolveCredentials();
            return provider;
        } catch (RuntimeException none) {
            // The SDK's own message lists each place it looked, and can quote the credentials file.
            String source =
                    profile == null ? "found no AWS credentials" : "AWS profile " + profile + " gives no credentials";
            throw new UsageException(
                    source
                            + "; sign in (`aws sso login` or `aws configure`), or choose a --profile. `courier-eta demo` needs no AWS account.",
                    none);
        }
    }
}
