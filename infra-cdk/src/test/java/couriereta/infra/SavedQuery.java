package couriereta.infra;

import couriereta.lambda.firehose.ParquetTable;

/** The template's saved queries, as DuckDB can run them in Athena's place. */
final class SavedQuery {
    /** Two of Athena's functions. Together they give a time in UTC as it reads in another zone. */
    private static final String FUNCTIONS = """
            CREATE MACRO with_timezone(moment, name) AS timezone(name, moment);
            CREATE MACRO at_timezone(moment, name) AS timezone(name, moment);
            """;

    private SavedQuery() {}

    /** DuckDB takes the partition for a date, where Glue says string. */
    static String named(String name, ParquetTable table, String today) {
        return FUNCTIONS
                + Synthesized.EXISTING.all("Athena::NamedQuery").values().stream()
                        .filter(query -> query.path("Name").asText().equals(name))
                        .findAny()
                        .orElseThrow()
                        .path("QueryString")
                        .asText()
                        .replace("current_date", "DATE '" + today + "'")
                        .replace(
                                "FROM " + table.label(),
                                "FROM (SELECT * REPLACE (%1$s::varchar AS %1$s) FROM %2$s)"
                                        .formatted(table.partitionKey(), table.label()));
    }
}
