package couriereta.cli.operate;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;

/** Prints each call to AWS as IAM would see it, in a JVM whose class path names this as a global interceptor. */
public final class CallLog implements ExecutionInterceptor {
    static final String MARK = "AWS call: ";

    /** The operations that IAM knows by another name. */
    private static final Map<String, String> ACTIONS = Map.of(
            "ListBuckets",
            "ListAllMyBuckets",
            "ListObjectsV2",
            "ListBucket",
            "GetLayerVersionByArn",
            "GetLayerVersion");

    /** A folder for the class path. */
    static Path installIn(Path folder) throws IOException {
        Path handlers = Files.createDirectories(folder.resolve("software/amazon/awssdk/global/handlers"));
        Files.writeString(handlers.resolve("execution.interceptors"), CallLog.class.getName());
        return folder;
    }

    @Override
    public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
        String service =
                attributes.getAttribute(SdkExecutionAttribute.SERVICE_NAME).toLowerCase(Locale.ROOT);
        String operation = attributes.getAttribute(SdkExecutionAttribute.OPERATION_NAME);
        String resource = Stream.of("TableName", "RequestItems", "Bucket", "Key", "FunctionName", "Qualifier", "Arn")
                .flatMap(field -> context.request().getValueForField(field, Object.class).stream())
                .map(value -> String.valueOf(
                        value instanceof Map<?, ?> tables
                                ? tables.keySet().iterator().next()
                                : value))
                .collect(joining(service.equals("s3") ? "/" : ":"));
        System.out.println(MARK + service + ":" + ACTIONS.getOrDefault(operation, operation) + " " + resource);
    }
}
