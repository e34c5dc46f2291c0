package couriereta.board;

import couriereta.lambda.dynamo.Table;
import couriereta.settings.Resources;
import java.util.Arrays;
import java.util.stream.Collectors;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;

/** Says why the tables could not be read, and what to do about it, in the terminal and in the banner alike. */
final class ReadFailure {
    private ReadFailure() {}

    static String explain(RuntimeException failure, Resources resources) {
        if (failure instanceof SdkClientException) {
            return "The call did not get through: " + failure.getMessage();
        }
        if (!(failure instanceof AwsServiceException refusal) || refusal.awsErrorDetails() == null) {
            return failure.toString();
        }
        String tables = Arrays.stream(Table.values())
                .map(table -> table.nameIn(resources))
                .collect(Collectors.joining(", "));
        return switch (String.valueOf(refusal.awsErrorDetails().errorCode())) {
            case "ResourceNotFoundException" ->
                "Stage " + resources.stage() + " lacks one of its tables (" + tables
                        + "). Check --stage and --region, or deploy the stage.";
            case "AccessDeniedException" -> "These AWS credentials need dynamodb:Scan on " + tables + ".";
            case "ExpiredTokenException", "UnrecognizedClientException", "InvalidSignatureException" ->
                "AWS refused the credentials (" + refusal.awsErrorDetails().errorMessage()
                        + "). Sign in again, then restart the board.";
            default -> String.valueOf(refusal.getMessage());
        };
    }
}
