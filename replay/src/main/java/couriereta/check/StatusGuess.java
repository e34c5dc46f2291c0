package couriereta.check;

import couriereta.route.StopColumn;
import java.util.Optional;

/** What a fleet's own word for a status likely means. It goes by parts of words, which is good enough only for a draft. */
final class StatusGuess {
    static final int MOST_WORDS = 30;

    private static final String OPEN =
            ".*(pending|pendiente|await|tobe|notyet|notstarted|outfor|progress|retry|resched|incomplete|unfulfilled|partial).*";
    private static final String CANCELLED = ".*(cancel|anulad|annul|storn|abort|withdrawn).*|cxl|canc";
    private static final String FAILED =
            ".*(fail|fallid|refus|reject|rechaz|return|devuelt|absent|ausente|missed|undeliver|damaged|exception|incidencia"
                    + "|wrongaddress|badaddress).*|(no|not|nobody|noone)(at)?(home|answer|access|found|available|delivered|entregad[oa])|.*nothome|rts|rto|ko";
    private static final String DELIVERED =
            ".*(delivered|entregad|complet|signed|handed|leftwith|leftat|leftin|zugestellt).*|livree?|ok|pod|dlv|dlvd|closed";

    private StatusGuess() {}

    static boolean endsAStop(String word) {
        return isKnown(word) || of(word).isPresent();
    }

    /** Whether it ends a stop without any mapping. */
    static boolean isKnown(String word) {
        return StopColumn.read("", column -> column == StopColumn.STATUS ? word : null, null)
                        .closing()
                != null;
    }

    /** Our word; empty for one that seems to leave the stop open. */
    static Optional<String> of(String word) {
        String plain = ExportColumns.plain(word);
        if (plain.matches(OPEN)) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                plain.matches(CANCELLED)
                        ? "cancelled"
                        : plain.matches(FAILED) ? "failed" : plain.matches(DELIVERED) ? "delivered" : null);
    }
}
