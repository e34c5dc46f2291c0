package couriereta.lambda.firehose;

import couriereta.settings.Resources;
import couriereta.text.Labelled;
import java.util.List;

/** What is archived as Parquet. The label names the folder in the bucket, and the Glue table. */
public enum ParquetTable implements Labelled {
    HISTORY("delivery_date"),
    TIMELINE("event_date");

    private final String partitionKey;

    ParquetTable(String partitionKey) {
        this.partitionKey = partitionKey;
    }

    /** In every record, as {@code yyyy-MM-dd}. It names the day's folder, and is no column of the files. */
    public String partitionKey() {
        return partitionKey;
    }

    public List<Column> columns() {
        return List.of(this == HISTORY ? HistoryColumn.values() : TimelineColumn.values());
    }

    public String streamIn(Resources resources) {
        return this == HISTORY ? resources.historyStream() : resources.timelineStream();
    }
}
