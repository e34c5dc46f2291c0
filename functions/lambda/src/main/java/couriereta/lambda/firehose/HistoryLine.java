package couriereta.lambda.firehose;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import couriereta.fix.Fix;
import couriereta.ingest.Archive;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes accepted fixes as history records, on one thread. */
final class HistoryLine implements Packer.Line<Archive.Entry> {
    private static final Map<HistoryColumn, SerializedString> NAMES = new EnumMap<>(HistoryColumn.class);
    private static final SerializedString DATE = new SerializedString(ParquetTable.HISTORY.partitionKey());

    static {
        for (HistoryColumn column : HistoryColumn.values()) {
            NAMES.put(column, new SerializedString(column.label()));
        }
    }

    private final ZoneId zone;
    /** By epoch minute: days start on whole minutes, and a batch spans few of them. */
    private final Map<Long, SerializedString> dates = new HashMap<>();

    HistoryLine(ZoneId zone) {
        this.zone = zone;
    }

    @Override
    public void writeFields(Archive.Entry entry, JsonGenerator json) throws IOException {
        Fix fix = entry.fix();
        field(HistoryColumn.DRIVER_ID, json).writeString(fix.courierId());
        field(HistoryColumn.DELIVERY_ID, json).writeString(entry.deliveryId());
        field(HistoryColumn.EVENT_TIME, json).writeNumber(fix.eventTime().toEpochMilli());
        field(HistoryColumn.RECEIVED_AT, json)
                .writeNumber(fix.receipt().receivedAt().toEpochMilli());
        field(HistoryColumn.LAT, json).writeNumber(fix.position().lat());
        field(HistoryColumn.LON, json).writeNumber(fix.position().lon());
        measurement(HistoryColumn.SPEED_KMH, fix.speedKmh(), json);
        measurement(HistoryColumn.HEADING, fix.headingDegrees(), json);
        measurement(HistoryColumn.ACCURACY_M, fix.accuracyM(), json);
        measurement(HistoryColumn.BATTERY_PCT, fix.batteryPct(), json);
        field(HistoryColumn.LATE, json).writeBoolean(entry.late());
        field(HistoryColumn.SOURCE_SCHEMA, json).writeString(fix.schema().label());
        field(HistoryColumn.KAFKA_PARTITION, json)
                .writeNumber(fix.receipt().position().partition());
        field(HistoryColumn.KAFKA_OFFSET, json)
                .writeNumber(fix.receipt().position().offset());
        field(HistoryColumn.DELIVERY_NAMED, json).writeBoolean(fix.deliveryId() != null);
        json.writeFieldName(DATE);
        json.writeString(dates.computeIfAbsent(Math.floorDiv(fix.eventTime().getEpochSecond(), 60L), this::dateAt));
    }

    private SerializedString dateAt(long epochMinute) {
        return new SerializedString(LocalDate.ofInstant(Instant.ofEpochSecond(epochMinute * 60), zone)
                .toString());
    }

    private static JsonGenerator field(HistoryColumn column, JsonGenerator json) throws IOException {
        json.writeFieldName(NAMES.get(column));
        return json;
    }

    /** Most are whole numbers, which are far quicker to write as such. */
    private static void measurement(HistoryColumn column, @Nullable Double value, JsonGenerator json)
            throws IOException {
        if (value == null) {
            return;
        }
        if (value == value.intValue()) {
            field(column, json).writeNumber(value.intValue());
        } else {
            field(column, json).writeNumber(value);
        }
    }
}
