package couriereta.infra;

import java.util.Optional;

/** The two ways in: who owns the Kafka cluster and the database. */
sealed interface Mode {

    static Mode read(ContextValues context) {
        String mode = context.required(
                "mode",
                "sandbox|existing",
                "sandbox (creates a Kafka cluster and a database) or existing (uses yours)");
        return mode.equals("sandbox") ? Sandbox.read(context) : Existing.read(context);
    }

    /** The stack creates both, and deleting the stack deletes everything, data included. */
    record Sandbox(String brokerType) implements Mode {
        /** Not kafka.t3.small by default: it admits so few IAM connections a second that clients get locked out. */
        private static Sandbox read(ContextValues context) {
            return new Sandbox(context.matching("brokerType", "kafka\\.\\w+\\.\\w+", "a type like kafka.t3.small")
                    .orElse("kafka.m5.large"));
        }
    }

    /** Both are the user's, named by ARN so that synthesis looks nothing up. */
    record Existing(Upstream upstream, String account, String region) implements Mode {
        static final String SECRET = "secret:[\\w/+=.@!-]+-[A-Za-z0-9]{6}";
        static final String SECRET_EXAMPLE = "secret:NAME-a1B2c3, with the six characters at its end";

        private static Existing read(ContextValues context) {
            String kafka = context.required(
                    "kafkaClusterArn", arn("kafka", "cluster/[\\w-]+/[\\w-]+"), example("kafka", "cluster/NAME/UUID"));
            Optional<String> scramSecret = context.matching(
                    "kafkaSecretArn", arn("secretsmanager", SECRET), example("secretsmanager", SECRET_EXAMPLE));
            String database = context.required(
                    "databaseClusterArn", arn("rds", "cluster:[A-Za-z0-9-]+"), example("rds", "cluster:NAME"));
            String databaseSecret = context.required(
                    "databaseSecretArn", arn("secretsmanager", SECRET), example("secretsmanager", SECRET_EXAMPLE));
            String databaseName = context.required("databaseName", ".{1,63}", "the name of a PostgreSQL database");

            // Of a token, nothing is known but what any region and account look like.
            String[] fields = kafka.split(":", -1);
            String region = ContextValues.isToken(kafka) ? "[a-z0-9-]+" : fields[3];
            String account = ContextValues.isToken(kafka) ? "\\d{12}" : fields[4];
            for (String key : new String[] {"kafkaSecretArn", "databaseClusterArn", "databaseSecretArn"}) {
                context.matching(
                        key,
                        ".*:%s:%s:.*".formatted(region, account),
                        "in the region and account of kafkaClusterArn (%s, %s)".formatted(region, account));
            }
            return new Existing(
                    new Upstream(kafka, scramSecret, database, databaseSecret, databaseName), account, region);
        }

        private static String arn(String service, String resource) {
            return "arn:aws[a-z-]*:%s:[a-z0-9-]+:\\d{12}:%s".formatted(service, resource);
        }

        private static String example(String service, String resource) {
            return "an ARN like arn:aws:%s:REGION:ACCOUNT:%s".formatted(service, resource);
        }
    }
}
