package couriereta.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.TopicRecord;
import couriereta.local.TopicRecord.Header;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record as {@code kafka-console-consumer} or {@code kcat -K} prints it: what its {@code print.*} properties ask for, then
 * the value.
 *
 * @param time null unless it was printed, like the partition and the offset
 */
@SuppressWarnings("ArrayRecordComponent")
record ConsoleLine(
        @Nullable Instant time,
        @Nullable Integer partition,
        @Nullable Long offset,
        List<Header> headers,
        byte @Nullable [] key,
        byte @Nullable [] value) {

    /** A tab, unless {@code key.separator} was set or an editor has made spaces of it. */
    private static final String SEPARATOR = "(?:\t| *+[|,;] *+| ++)";

    private static final Pattern LABELS =
            Pattern.compile("(?:(?:CreateTime|LogAppendTime):(?<time>\\d{1,15})" + SEPARATOR
                    + "|NO_TIMESTAMP" + SEPARATOR + ")?"
                    + "(?:Partition:(?<partition>\\d{1,9})" + SEPARATOR + ")?"
                    + "(?:Offset:(?<offset>\\d{1,18})" + SEPARATOR + ")?"
                    + "(?:(?:Delivery|Epoch):\\w{1,20}" + SEPARATOR + "){0,2}");

    /** Without a tab, the key is what stands between the labels and the JSON. */
    private static final Pattern KEY_BEFORE_JSON = Pattern.compile("([^{\\[]{1,300}?)(?: *[|,;:-] *| +)(?=[{\\[])");

    /** What the tool writes to stderr, where that went to the file too. */
    private static final Pattern REMARK = Pattern.compile(
            "(\\^C)?Processed a total of|\\^C$|\\[\\d{4}-\\d\\d-\\d\\d |The consumer |WARNING|Option --|SLF4J|% ");

    static boolean isRemark(byte[] line) {
        return REMARK.matcher(new String(line, 0, Math.min(line.length, 40), ISO_8859_1))
                .lookingAt();
    }

    /** Any line can be read: one with nothing before its value is that value. */
    static ConsoleLine of(byte[] line) {
        // One character for each byte, so that the value stays byte for byte.
        String text = new String(line, ISO_8859_1);
        Matcher labels = LABELS.matcher(text);
        List<String> fields = fields(labels.lookingAt() ? text.substring(labels.end()) : text);
        String time = labels.group("time");
        String partition = labels.group("partition");
        String offset = labels.group("offset");
        int last = fields.size() - 1;
        return new ConsoleLine(
                time == null ? null : Instant.ofEpochMilli(Long.parseLong(time)),
                partition == null ? null : Integer.valueOf(partition),
                offset == null ? null : Long.valueOf(offset),
                last > 1 ? headers(fields.get(0)) : List.of(),
                last > 0 && !fields.get(last - 1).equals("NO_HEADERS") ? bytes(fields.get(last - 1)) : null,
                bytes(fields.get(last)));
    }

    /** The headers, the key and the value, or the last of these. */
    private static List<String> fields(String text) {
        List<String> fields = new ArrayList<>();
        String rest = text;
        for (int tab = rest.indexOf('\t');
                tab >= 0 && fields.size() < 2 && !isValue(rest, tab);
                tab = rest.indexOf('\t')) {
            fields.add(rest.substring(0, tab));
            rest = rest.substring(tab + 1);
        }
        Matcher key = KEY_BEFORE_JSON.matcher(rest);
        if (fields.isEmpty() && !rest.startsWith("\0") && key.lookingAt()) {
            return List.of(key.group(1), rest.substring(key.end()));
        }
        fields.add(rest);
        return fields;
    }

    /** A value may have tabs in it, and a key may be JSON too. */
    private static boolean isValue(String text, int firstTab) {
        boolean opens = "{[\0".indexOf(text.charAt(0)) >= 0;
        return opens
                && !LenientJson.read(text.substring(0, firstTab).getBytes(ISO_8859_1))
                        .isObject();
    }

    private static List<Header> headers(String text) {
        return Stream.of(text.split(",", -1))
                .map(header -> header.split(":", 2))
                .filter(parts -> parts.length == 2)
                .map(parts -> new Header(new String(parts[0].getBytes(ISO_8859_1), UTF_8), bytes(parts[1])))
                .toList();
    }

    private static byte @Nullable [] bytes(String field) {
        return field.equals("null") ? null : field.getBytes(ISO_8859_1);
    }

    boolean holdsAFix() {
        JsonNode json = LenientJson.read(requireNonNullElse(value, new byte[0]));
        return json.isObject() || json.path(0).isObject();
    }

    TopicRecord toRecord(int inPartition, long atOffset, Instant receivedAt) {
        return new TopicRecord(inPartition, atOffset, receivedAt, value).withKeyAndHeaders(key, headers);
    }
}
