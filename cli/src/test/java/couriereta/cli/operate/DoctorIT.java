package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.archive.DeployedSettings;
import couriereta.cli.AllCommands;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.lambda.aws.AwsClients;
import couriereta.local.Endpoints;
import couriereta.local.LocalContext;
import couriereta.local.LocalServer;
import couriereta.local.LocalStack;
import couriereta.memory.ManualClock;
import couriereta.settings.Settings;
import couriereta.terminal.Cli;
import couriereta.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.cloudwatch.model.Datapoint;
import software.amazon.awssdk.services.cloudwatch.model.DescribeAlarmsResponse;
import software.amazon.awssdk.services.cloudwatch.model.GetMetricStatisticsResponse;
import software.amazon.awssdk.services.cloudwatch.model.MetricAlarm;
import software.amazon.awssdk.services.cloudwatch.model.StateValue;
import software.amazon.awssdk.services.kafka.KafkaClient;
import software.amazon.awssdk.services.kafka.model.DescribeTopicResponse;
import software.amazon.awssdk.services.kafka.model.ForbiddenException;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.lambda.model.EventSourceMappingConfiguration;
import software.amazon.awssdk.services.lambda.model.GetFunctionConfigurationResponse;
import software.amazon.awssdk.services.lambda.model.GetLayerVersionByArnResponse;
import software.amazon.awssdk.services.lambda.model.ListEventSourceMappingsResponse;
import software.amazon.awssdk.services.lambda.model.SourceAccessType;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.ListSubscriptionsByTopicResponse;
import software.amazon.awssdk.services.sns.model.Subscription;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.GetQueueAttributesResponse;
import software.amazon.awssdk.services.sqs.model.GetQueueUrlResponse;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueDoesNotExistException;

/** The tables and the orders database are the local services. AWS's other answers are made up, from its API reference. */
class DoctorIT {
    @AutoClose
    private static final LocalStack STACK = LocalStack.start(Map.of());

    private final ManualClock clock = new ManualClock(Samples.NOON);
    private final Map<String, String> variables = new HashMap<>(STACK.environment());
    private final StringWriter out = new StringWriter();

    /** By operation: a response, or the exception to throw. */
    private final Map<String, Function<SdkRequest, Object>> answers = new HashMap<>();

    @BeforeEach
    void beWell() {
        new RefreshHandler(STACK.platform(clock, line -> {}))
                .handleRequest(null, new LocalContext("refresh", Duration.ofMinutes(1)));
        new WatchHandler(STACK.platform(clock, line -> {}))
                .handleRequest(null, new LocalContext("watch", Duration.ofMinutes(1)));
        answers.put(
                "getFunctionConfiguration",
                request -> GetFunctionConfigurationResponse.builder()
                        .lastModified("today")
                        .environment(environment -> environment.variables(variables))
                        .build());
        mapping("Enabled", "OK");
        topic("compression.type=producer\nmessage.timestamp.type=LogAppendTime");
        metrics(100, 10);
        alarms(StateValue.OK);
        subscriber("arn:aws:sns:eu-west-1:111122223333:alarms:1");
        lackingQueue("slack-dead-letters");
        waiting("none");
    }

    @Test
    void wellStagePassesEveryCheckWhateverRingsInOneWithALongerName() {
        assertThat(examine()).as(out.toString()).isZero();
        assertThat(out.toString()).contains("0 wrong, 13 ok, 0 not checked");
    }

    @TestFactory
    Stream<DynamicTest> eachFaultIsNamedWithItsCure() {
        Map<String, Runnable> faults = new LinkedHashMap<>();
        faults.put("update-event-source-mapping --enabled", () -> mapping("Disabled", "OK"));
        faults.put(
                "security group must admit itself",
                () -> mapping(
                        "Enabled", "PROBLEM: Connection error. Your VPC must be able to connect to Lambda and STS."));
        faults.put("DescribeConfigs", () -> mapping("Enabled", "PROBLEM: Cluster failed to authorize Lambda."));
        faults.put("1 of the 3 streams", () -> mappings("Enabled", "OK", List.of(stream("delivery_etas", "Enabled"))));
        faults.put("has CreateTime", () -> topic("{\"message.timestamp.type\":\"CreateTime\"}"));
        faults.put("30,000 records waited", () -> metrics(30_000, 10));
        faults.put("outside_area 15.0%", () -> metrics(100, 150));
        faults.put("consumer-lag rings", () -> alarms(StateValue.ALARM));
        faults.put(
                "webhook-rule-losses rings", () -> onlyAlarm(alarm("dev", "webhook-rule-losses", 1, StateValue.ALARM)));
        faults.put("alarm consumer-lag is missing", () -> onlyAlarm(alarm("dev", "rejection-rate", 15, StateValue.OK)));
        faults.put("confirmation e-mail", () -> subscriber("PendingConfirmation"));
        faults.put("3 messages wait in archive-backlog", () -> waiting("archive-backlog"));
        faults.put(
                "refresh last completed 3 min ago",
                () -> clock.set(clock.instant().plusSeconds(181)));
        faults.put("has no table or view orders", () -> variables.put("ETA_DELIVERIES_TABLE", "orders"));
        faults.put("pg_class lacks delivery_id, dest_lat", () -> variables.put("ETA_DELIVERIES_TABLE", "pg_class"));
        return faults.entrySet().stream()
                .map(fault -> DynamicTest.dynamicTest(fault.getKey(), () -> {
                    beWell();
                    out.getBuffer().setLength(0);
                    fault.getValue().run();

                    assertThat(examine()).isEqualTo(1);
                    assertThat(out.toString().lines())
                            .anyMatch(line -> line.startsWith("WRONG") && line.contains(fault.getKey()));
                }));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BASIC_AUTH                  | PROBLEM: SASL authentication failed.                    | refuse the username or password in kafkaSecretArn
            BASIC_AUTH                  | PROBLEM: Connection error. Please check your configuration. | cannot reach b1.example.com:9092 from the internet
            VPC_SUBNET                  | PROBLEM: Connection error. Your VPC must be able to connect to Secrets Manager if authentication is required. | kafkaSubnets must reach Lambda
            SASL_SCRAM_256_AUTH         | PROBLEM: Cluster failed to authorize Lambda.            | the topic gps and the group its-group
            SASL_SCRAM_512_AUTH         | PROBLEM: Lambda failed to authenticate server.          | kafkaRootCaSecretArn
            CLIENT_CERTIFICATE_TLS_AUTH | PROBLEM: Server failed to authenticate Lambda.          | refuse the certificate
            CLIENT_CERTIFICATE_TLS_AUTH | PROBLEM: Provided certificate or private key is invalid. | PKCS #8
            BASIC_AUTH                  | PROBLEM: The topic does not exist.                      | Create the topic gps
            BASIC_AUTH                  | PROBLEM: Function call failed                           | Read the log of ingest
            """)
    void faultOfAnyKafkaGetsOneLineWithItsOwnCure(SourceAccessType access, String result, String cure) {
        feed("ingest", selfManaged(access).lastProcessingResult(result).build());

        assertThat(examine()).isEqualTo(1);
        assertThat(out.toString().lines())
                .filteredOn(line -> line.startsWith("WRONG"))
                .singleElement()
                .asString()
                .contains("Kafka mapping", cure);
    }

    @Test
    void mappingThatLambdaStoppedIsJudgedByItsReasonAndNotByTheOneBeingDeleted() {
        feed(
                "ingest",
                selfManaged(SourceAccessType.BASIC_AUTH).state("Deleting").build(),
                selfManaged(SourceAccessType.BASIC_AUTH)
                        .state("Disabled")
                        .stateTransitionReason("EVENT_SOURCE_AUTHN_ERROR")
                        .build());

        assertThat(examine()).isEqualTo(1);
        assertThat(out.toString()).contains("refuse the username or password", "--enabled --uuid");
    }

    @Test
    void mskIsNotAskedAboutAnotherClustersTopic() {
        feed("ingest", selfManaged(SourceAccessType.BASIC_AUTH).build());
        answers.remove("describeTopic");

        assertThat(examine()).isZero();
        assertThat(out.toString()).contains("gps has message.timestamp.type=LogAppendTime, with", "1 not checked");
    }

    @Test
    void ordersMappingThatHasReadNothingIsNotCalledWell() {
        variables.put("ETA_ORDERS_TOPIC", "shop.orders");
        feed(
                "orders",
                selfManaged(SourceAccessType.BASIC_AUTH)
                        .topics("shop.orders")
                        .lastProcessingResult("No records processed")
                        .build());

        assertThat(examine()).isZero();
        assertThat(out.toString().lines())
                .noneMatch(line -> line.contains("Orders database"))
                .anyMatch(
                        line -> line.matches("not checked +Orders mapping .* shop.orders .*not exist.* ordersTopic."));
    }

    @Test
    void databaseIsReadWithTheMappingInTheLayerOfRefresh() throws IOException {
        ByteArrayOutputStream layer = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(layer)) {
            zip.putNextEntry(new ZipEntry("mapping.yaml"));
            zip.write("deliveries: {promised_eta: slot_to}".getBytes(UTF_8));
        }
        variables.putAll(Map.of("ETA_MAPPING", "/opt/mapping.yaml", "ETA_DB_COLUMNS", "mapped"));
        answers.put(
                "getFunctionConfiguration",
                request -> GetFunctionConfigurationResponse.builder()
                        .environment(environment -> environment.variables(variables))
                        .layers(one -> one.arn("mapping"))
                        .build());
        try (LocalServer s3 = new LocalServer(
                "S3", "127.0.0.1", 0, exchange -> LocalServer.reply(exchange, 200, layer.toByteArray()))) {
            answers.put(
                    "getLayerVersionByArn",
                    request -> GetLayerVersionByArnResponse.builder()
                            .content(content -> content.location(s3.endpoint().toString()))
                            .build());

            assertThat(examine()).isEqualTo(1);
        }
        assertThat(out.toString().lines()).anyMatch(line -> line.matches("WRONG +Orders database .*slot_to.*"));
    }

    @ParameterizedTest
    @CsvSource({
        "courier_eta, true,  WELL,      active_deliveries has",
        "nobody,      true,  WRONG,     refused the login",
        "courier_eta, false, UNCHECKED, This machine cannot connect",
    })
    void jdbcDatabaseIsWrongOnlyIfItAnswers(String user, boolean listening, CheckResult.Status status, String text)
            throws IOException, SQLException {
        String url;
        try (Connection connection = STACK.deliveries().dataSource().getConnection();
                ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            url = listening
                    ? connection.getMetaData().getURL().replaceFirst("\\?.*", "")
                    : "jdbc:postgresql://127.0.0.1:" + closed.getLocalPort() + "/orders";
        }
        variables.put("ETA_DB_URL", url);
        variables.remove("ETA_DB_CLUSTER_ARN");
        byte[] secret = new ObjectMapper()
                .writeValueAsBytes(Map.of("SecretString", "{\"username\":\"" + user + "\",\"password\":\"x\"}"));
        try (LocalServer aws =
                new LocalServer("AWS", "127.0.0.1", 0, exchange -> LocalServer.reply(exchange, 200, secret))) {
            Platform platform = Endpoints.allAt(aws.endpoint()).platform(Settings.from(variables), clock, line -> {});
            CheckResult orders = new DataChecks(platform).orders();
            platform.clients().close();

            assertThat(orders.text()).contains(text).hasLineCount(1);
            assertThat(orders.status()).isEqualTo(status);
        }
    }

    @Test
    void disabledStreamOfIncidentsIsFoundBesideAWellOneOfRows() {
        mappings(
                "Enabled",
                "OK",
                List.of(
                        stream("delivery_etas", "Enabled"),
                        stream("incidents", "Disabled"),
                        stream("incident_actions", "Enabled")));

        assertThat(examine()).isEqualTo(1);
        assertThat(out.toString())
                .contains(" delivery_etas: Enabled", " incidents: Disabled", "--uuid of-incidents", "1 wrong");
    }

    @Test
    void missingPermissionIsNotCheckedAndNotWrong() {
        answers.put(
                "describeTopic",
                request -> ForbiddenException.builder()
                        .awsErrorDetails(AwsErrorDetails.builder()
                                .errorCode("ForbiddenException")
                                .build())
                        .build());

        assertThat(examine()).isZero();
        assertThat(out.toString())
                .contains(
                        "kafka:DescribeTopic, kafka-cluster:Connect, kafka-cluster:DescribeTopic, ",
                        "12 ok, 1 not checked");
    }

    @ParameterizedTest
    @EnumSource
    void manualListsThePermissionsThatTheHintNames(DoctorCheck check) throws IOException {
        assertThat(Files.readAllLines(Cli.PROJECT.resolve("docs/reference/permissions.md")))
                .filteredOn(line -> line.startsWith("| " + check.title + " |"))
                .singleElement()
                .asString()
                .endsWith("| `" + check.permissions.replace(", ", "`, `") + "` |");
    }

    @Test
    void queueThatEveryStageHasIsNotCalledEmptyWhenItCannotBeFound() {
        lackingQueue("archive-backlog");

        examine();

        assertThat(out.toString()).contains("SQS does not find archive-backlog", "12 ok, 1 not checked");
    }

    @Test
    void settingsThatLambdaWithholdsAreNotCalledWell() {
        answers.put(
                "getFunctionConfiguration",
                request -> GetFunctionConfigurationResponse.builder()
                        .environment(environment -> environment.error(error -> error.message("KMS access was denied")))
                        .build());

        examine();

        assertThat(out.toString().lines())
                .first()
                .asString()
                .startsWith("not checked")
                .endsWith("KMS access was denied");
    }

    @ParameterizedTest
    @CsvSource({"InvalidSecretException, WRONG", "SecretsErrorException, UNCHECKED"})
    void invalidSecretIsTheStagesFaultAndAnUnreadableOneMayBeOurs(String error, CheckResult.Status status)
            throws IOException {
        try (LocalServer aws = new LocalServer("AWS", "127.0.0.1", 0, exchange -> {
                    exchange.getResponseHeaders().set("x-amzn-ErrorType", error);
                    LocalServer.reply(exchange, 400, "{\"message\":\"no username\"}".getBytes(UTF_8));
                });
                AwsClients clients = new AwsClients(
                        (service, builder) -> builder.endpointOverride(aws.endpoint())
                                .region(Region.EU_WEST_1)
                                .credentialsProvider(
                                        StaticCredentialsProvider.create(AwsBasicCredentials.create("x", "x"))),
                        List.of())) {
            CheckResult orders =
                    new DataChecks(new Platform(Settings.from(variables), clock, clients, line -> {})).orders();

            assertThat(orders.status()).isEqualTo(status);
            assertThat(orders.text()).contains("no username");
        }
    }

    @Test
    void commandThatMayReadNothingSaysSoThroughTheRealSdk() throws IOException {
        try (LocalServer aws = new LocalServer("AWS", "127.0.0.1", 0, exchange -> {
            boolean query = new String(exchange.getRequestBody().readAllBytes(), UTF_8).startsWith("Action=");
            exchange.getResponseHeaders().set("x-amzn-ErrorType", "AccessDeniedException");
            LocalServer.reply(
                    exchange,
                    403,
                    (query ? "<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>" : "")
                            .getBytes(UTF_8));
        })) {
            Cli doctor = AllCommands.run("doctor", "--stage=prod", "--region=eu-west-1", "--endpoint", aws.endpoint());

            assertThat(doctor.out().lines()).hasSize(13).allMatch(line -> line.startsWith("not checked"));
            assertThat(doctor.out())
                    .contains("It needs lambda:ListEventSourceMappings", "It needs dynamodb:Scan", "It needs sqs:");
            assertThat(doctor.exitCode()).isEqualTo(2);
        }
    }

    private int examine() {
        return new Doctor(new PrintWriter(out))
                .examine(
                        new SourceChecks("dev", mock(LambdaClient.class), mock(KafkaClient.class)),
                        new MonitoringChecks(
                                "dev",
                                mock(CloudWatchClient.class),
                                mock(SnsClient.class),
                                mock(SqsClient.class),
                                clock),
                        STACK.platform(clock, line -> {}).clients());
    }

    /** A call that has no answer here, as any write, is unsupported. */
    private <T> T mock(Class<T> client) {
        return client.cast(Proxy.newProxyInstance(
                client.getClassLoader(), new Class<?>[] {client}, (proxy, method, arguments) -> {
                    if (!answers.containsKey(method.getName()) || !(arguments[0] instanceof SdkRequest request)) {
                        return InvocationHandler.invokeDefault(proxy, method, arguments);
                    }
                    Object answer = answers.get(method.getName()).apply(request);
                    if (answer instanceof RuntimeException refusal) {
                        throw refusal;
                    }
                    return answer;
                }));
    }

    private void mapping(String state, String result) {
        mappings(
                state,
                result,
                List.of(
                        stream("delivery_etas", "Enabled"),
                        stream("incidents", "Enabled"),
                        stream("incident_actions", "Enabled")));
    }

    private void mappings(String state, String result, List<EventSourceMappingConfiguration> ofNotify) {
        EventSourceMappingConfiguration kafka = EventSourceMappingConfiguration.builder()
                .state(state)
                .stateTransitionReason("USER_INITIATED")
                .lastProcessingResult(result)
                .topics("driver.location")
                .amazonManagedKafkaEventSourceConfig(msk -> msk.consumerGroupId("courier-eta-dev"))
                .sourceAccessConfigurations(access -> access.type(SourceAccessType.SASL_SCRAM_512_AUTH))
                .build();
        answers.put(
                "listEventSourceMappings",
                request -> ListEventSourceMappingsResponse.builder()
                        .eventSourceMappings(request.toString().contains("notify") ? ofNotify : List.of(kafka))
                        .build());
    }

    /** The other functions keep their mappings. */
    private void feed(String function, EventSourceMappingConfiguration... mappings) {
        Function<SdkRequest, Object> others = answers.get("listEventSourceMappings");
        answers.put(
                "listEventSourceMappings",
                request -> request.toString().contains("-" + function + ":")
                        ? ListEventSourceMappingsResponse.builder()
                                .eventSourceMappings(mappings)
                                .build()
                        : others.apply(request));
    }

    private static EventSourceMappingConfiguration.Builder selfManaged(SourceAccessType type) {
        return EventSourceMappingConfiguration.builder()
                .state("Enabled")
                .stateTransitionReason("USER_INITIATED")
                .lastProcessingResult("OK")
                .topics("gps")
                .selfManagedEventSource(source ->
                        source.endpointsWithStrings(Map.of("KAFKA_BOOTSTRAP_SERVERS", List.of("b1.example.com:9092"))))
                .selfManagedKafkaEventSourceConfig(kafka -> kafka.consumerGroupId("its-group"))
                .sourceAccessConfigurations(access -> access.type(type));
    }

    private static EventSourceMappingConfiguration stream(String table, String state) {
        return EventSourceMappingConfiguration.builder()
                .eventSourceArn(
                        "arn:aws:dynamodb:eu-west-1:111122223333:table/" + table + "/stream/2026-03-02T09:00:00.000")
                .uuid("of-" + table)
                .state(state)
                .stateTransitionReason("User action")
                .build();
    }

    private void topic(String configs) {
        answers.put(
                "describeTopic",
                request -> DescribeTopicResponse.builder()
                        .configs(Base64.getEncoder().encodeToString(configs.getBytes(UTF_8)))
                        .build());
    }

    private void metrics(double lag, double outsideOfAThousand) {
        answers.put(
                "getMetricStatistics",
                request -> GetMetricStatisticsResponse.builder()
                        .datapoints(Datapoint.builder()
                                .maximum(lag)
                                .sum(
                                        request.toString().contains("=Fixes")
                                                ? 1000
                                                : request.toString().contains("outside_area") ? outsideOfAThousand : 0)
                                .build())
                        .build());
    }

    private void alarms(StateValue lag) {
        answers.put(
                "describeAlarms",
                request -> DescribeAlarmsResponse.builder()
                        .metricAlarms(
                                alarm("dev", "consumer-lag", 30_000, lag),
                                alarm("dev", "rejection-rate", 15, StateValue.OK),
                                alarm("dev-eu", "at-risk", 1, StateValue.ALARM))
                        .build());
    }

    private void onlyAlarm(MetricAlarm alarm) {
        answers.put(
                "describeAlarms",
                request -> DescribeAlarmsResponse.builder().metricAlarms(alarm).build());
    }

    private static MetricAlarm alarm(String stage, String name, double threshold, StateValue state) {
        return MetricAlarm.builder()
                .alarmName(DeployedSettings.nameIn(stage, name))
                .alarmDescription("Runbook: docs/reference/alarms.md#" + name)
                .threshold(threshold)
                .stateValue(state)
                .actionsEnabled(true)
                .alarmActions("arn:aws:sns:eu-west-1:111122223333:alarms")
                .build();
    }

    private void subscriber(String arn) {
        answers.put(
                "listSubscriptionsByTopic",
                request -> ListSubscriptionsByTopicResponse.builder()
                        .subscriptions(
                                Subscription.builder().subscriptionArn(arn).build())
                        .build());
    }

    private void lackingQueue(String absent) {
        answers.put("getQueueUrl", request -> {
            String name = request.getValueForField("QueueName", String.class).orElseThrow();
            return name.endsWith(absent)
                    ? QueueDoesNotExistException.builder().build()
                    : GetQueueUrlResponse.builder().queueUrl(name).build();
        });
    }

    private void waiting(String queue) {
        answers.put(
                "getQueueAttributes",
                request -> GetQueueAttributesResponse.builder()
                        .attributes(Map.of(
                                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES,
                                request.toString().contains(queue) ? "3" : "0"))
                        .build());
    }
}
