package couriereta.lambda.aws;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkClient;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.rdsdata.RdsDataClient;
import software.amazon.awssdk.services.rdsdata.model.DatabaseResumingException;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.sqs.SqsClient;

/** The SDK clients, each built when first needed. */
public final class AwsClients implements AutoCloseable {
    public enum Service {
        DYNAMODB,
        FIREHOSE,
        DATA_API,
        EVENT_BRIDGE,
        SECRETS,
        QUEUE,
        LAMBDA
    }

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration ATTEMPT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration QUERY_TIMEOUT = Duration.ofSeconds(25);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    static {
        // The JDK keeps 5 idle connections for a host. Parallel calls past that would each pay for a TLS handshake.
        System.setProperty("http.maxConnections", "256");
    }

    private final BiConsumer<Service, AwsClientBuilder<?, ?>> wiring;
    private final List<ExecutionInterceptor> interceptors;
    private final Consumer<ClientOverrideConfiguration.Builder> retries;
    private final Map<Service, SdkClient> built = new ConcurrentHashMap<>();

    /** {@code wiring} sets each client's endpoint, region and credentials; time-outs and retries are set here. */
    public AwsClients(BiConsumer<Service, AwsClientBuilder<?, ?>> wiring, List<ExecutionInterceptor> interceptors) {
        this(wiring, interceptors, unchanged -> {});
    }

    private AwsClients(
            BiConsumer<Service, AwsClientBuilder<?, ?>> wiring,
            List<ExecutionInterceptor> interceptors,
            Consumer<ClientOverrideConfiguration.Builder> retries) {
        this.retries = retries;
        this.wiring = wiring;
        this.interceptors = interceptors;
    }

    /** With the endpoints, region and credentials that the SDK finds by itself. */
    public static AwsClients fromEnvironment() {
        return new AwsClients((service, builder) -> {}, List.of());
    }

    /**
     * Others that retry until a call's {@link Calls#deadline}, for work that would only be started again from the top. The
     * SDK's few attempts suit a person who is waiting.
     */
    public AwsClients persistent() {
        return new AwsClients(
                wiring,
                interceptors,
                configuration -> configuration.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(Integer.MAX_VALUE)
                        .backoffStrategy(
                                BackoffStrategy.exponentialDelayHalfJitter(Duration.ofMillis(25), LONGEST_PAUSE))
                        .throttlingBackoffStrategy(
                                BackoffStrategy.exponentialDelayHalfJitter(Duration.ofMillis(100), LONGEST_PAUSE))
                        .circuitBreakerEnabled(false)
                        .build()));
    }

    public SqsClient queue() {
        return (SqsClient) built.computeIfAbsent(
                Service.QUEUE, service -> build(service, SqsClient.builder(), ATTEMPT_TIMEOUT, retries));
    }

    /** It waits for as long as a function may run. */
    public LambdaClient lambda() {
        return (LambdaClient) built.computeIfAbsent(
                Service.LAMBDA, service -> build(service, LambdaClient.builder(), Duration.ofMinutes(1), retries));
    }

    public DynamoDbClient dynamoDb() {
        return (DynamoDbClient) built.computeIfAbsent(
                Service.DYNAMODB, service -> build(service, DynamoDbClient.builder(), ATTEMPT_TIMEOUT, retries));
    }

    public FirehoseClient firehose() {
        return (FirehoseClient) built.computeIfAbsent(
                Service.FIREHOSE, service -> build(service, FirehoseClient.builder(), ATTEMPT_TIMEOUT, retries));
    }

    public RdsDataClient dataApi() {
        return (RdsDataClient) built.computeIfAbsent(
                Service.DATA_API,
                service -> build(service, RdsDataClient.builder(), QUERY_TIMEOUT, AwsClients::waitOutResume));
    }

    public EventBridgeClient eventBridge() {
        return (EventBridgeClient) built.computeIfAbsent(
                Service.EVENT_BRIDGE, service -> build(service, EventBridgeClient.builder(), ATTEMPT_TIMEOUT, retries));
    }

    public SecretsManagerClient secrets() {
        return (SecretsManagerClient) built.computeIfAbsent(
                Service.SECRETS,
                service -> build(service, SecretsManagerClient.builder(), ATTEMPT_TIMEOUT, unchanged -> {}));
    }

    /** A paused Aurora answers 400 for the 15 to 30 s it takes to resume, which the SDK does not retry by itself. */
    private static void waitOutResume(ClientOverrideConfiguration.Builder configuration) {
        configuration.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .retryOnExceptionInstanceOf(DatabaseResumingException.class)
                .maxAttempts(24)
                .backoffStrategy(
                        BackoffStrategy.exponentialDelayHalfJitter(Duration.ofMillis(200), Duration.ofSeconds(3)))
                .circuitBreakerEnabled(false)
                .build());
    }

    private <C extends SdkClient, B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>> C build(
            Service service,
            B builder,
            Duration attemptTimeout,
            Consumer<ClientOverrideConfiguration.Builder> strategy) {
        ClientOverrideConfiguration.Builder configuration =
                ClientOverrideConfiguration.builder().executionInterceptors(interceptors);
        strategy.accept(configuration);
        builder.overrideConfiguration(configuration.build());
        builder.httpClientBuilder(UrlConnectionHttpClient.builder()
                .connectionTimeout(CONNECT_TIMEOUT)
                .socketTimeout(attemptTimeout));
        wiring.accept(service, builder);
        return builder.build();
    }

    @Override
    public void close() {
        built.values().forEach(SdkClient::close);
    }
}
