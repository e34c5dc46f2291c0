package couriereta.cli.operate;

/** The doctor's checks, and the permissions that each takes. A test holds docs/reference/permissions.md to this list. */
enum DoctorCheck {
    SETTINGS("Settings", "lambda:GetFunctionConfiguration"),
    KAFKA_MAPPING("Kafka mapping", "lambda:ListEventSourceMappings"),
    LAG("Lag", "cloudwatch:GetMetricStatistics", "cloudwatch:DescribeAlarms"),
    TIMESTAMPS(
            "Topic's timestamps",
            "lambda:ListEventSourceMappings",
            "kafka:DescribeTopic",
            "kafka-cluster:Connect",
            "kafka-cluster:DescribeTopic",
            "kafka-cluster:DescribeTopicDynamicConfiguration"),
    ORDERS("Orders database", "rds-data:ExecuteStatement", "secretsmanager:GetSecretValue", "lambda:GetLayerVersion"),
    ORDERS_MAPPING("Orders mapping", "lambda:ListEventSourceMappings"),
    PROMISES("Promises", "dynamodb:Scan"),
    REFRESH("Refresh", "dynamodb:Scan"),
    WATCH("Watch", "dynamodb:Scan"),
    REJECTIONS("Rejections", "cloudwatch:GetMetricStatistics", "cloudwatch:DescribeAlarms"),
    NOTIFY_MAPPINGS("Notify's mappings", "lambda:ListEventSourceMappings"),
    ALARMS("Alarms", "cloudwatch:DescribeAlarms"),
    SUBSCRIBERS("Subscribers", "cloudwatch:DescribeAlarms", "sns:ListSubscriptionsByTopic"),
    QUEUES("Queues", "sqs:GetQueueUrl", "sqs:GetQueueAttributes");

    final String title;

    /** As a list for people. */
    final String permissions;

    DoctorCheck(String title, String... permissions) {
        this.title = title;
        this.permissions = String.join(", ", permissions);
    }
}
