package couriereta.archive;

import couriereta.lambda.aws.Account;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where AWS is, and as whom to call it. */
public final class AwsOptions {
    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "The AWS profile. Default: whatever the AWS CLI would use.")
    private @Nullable String profile;

    @Option(names = "--region", paramLabel = "NAME", description = "Default: AWS_REGION, else the profile's.")
    private @Nullable String region;

    @Option(names = "--endpoint", paramLabel = "URL", description = "Another server in place of AWS.")
    private @Nullable URI endpoint;

    public Account account() {
        return Account.signedIn(profile, region, endpoint);
    }
}
