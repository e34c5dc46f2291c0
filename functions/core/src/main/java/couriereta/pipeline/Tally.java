package couriereta.pipeline;

import static java.util.Objects.requireNonNull;

import couriereta.courier.Verdict;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reason;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts a batch's verdicts into what must be written and what must be counted. */
final class Tally {
    final List<EtaStore.Offer> offers = new ArrayList<>();
    final List<Sighting> unplaced = new ArrayList<>();
    final List<Archive.Entry> history = new ArrayList<>();

    private final List<Rejection> rejections = new ArrayList<>();

    /** When the fix behind each offer was received, in the offers' order. */
    private final List<Instant> offerReceipts = new ArrayList<>();

    private final Duration watermark;
    private final Set<String> knownDeliveries;
    private long duplicate;
    private long idle;
    private long late;
    private long unmatched;
    private long breakersOpened;

    Tally(Duration watermark, Set<String> knownDeliveries) {
        this.watermark = watermark;
        this.knownDeliveries = knownDeliveries;
    }

    void add(CourierUpdate update) {
        int firstEntry = history.size();
        for (Verdict verdict : update.verdicts()) {
            if (verdict instanceof Verdict.Accepted accepted) {
                accept(accepted.fix());
            } else if (verdict instanceof Verdict.Rejected rejected) {
                reject(rejected.rejection());
            } else if (verdict instanceof Verdict.Duplicate) {
                duplicate++;
            } else {
                idle++;
            }
        }
        for (EtaStore.Offer offer : update.offers()) {
            offers.add(offer);
            offerReceipts.add(receiptOf(offer.row(), firstEntry));
        }
        unplaced.addAll(update.unplaced());
        breakersOpened += update.breakersOpened();
    }

    void reject(Rejection rejection) {
        rejections.add(rejection);
    }

    List<Rejection> rejectionsInTopicOrder() {
        return rejections.stream()
                .sorted(Comparator.comparing(rejection -> rejection.receipt().source(), RecordPosition.TOPIC_ORDER))
                .toList();
    }

    private void accept(Fix fix) {
        boolean isLate = fix.delay().compareTo(watermark) > 0;
        history.add(new Archive.Entry(fix, isLate));
        late += isLate ? 1 : 0;
        unmatched += knownDeliveries.contains(fix.deliveryId()) ? 0 : 1;
    }

    private Instant receiptOf(EtaRow row, int firstEntry) {
        Instant eventTime = requireNonNull(row.sighting()).eventTime();
        int at = history.size() - 1;
        while (at > firstEntry && !history.get(at).fix().eventTime().equals(eventTime)) {
            at--;
        }
        return history.get(at).fix().receipt().receivedAt();
    }

    IngestReport report(List<EtaStore.Offer> refused, Instant rowsWrittenAt) {
        Map<Reason, Long> reasons = new EnumMap<>(Reason.class);
        rejections.forEach(rejection -> reasons.merge(rejection.reason(), 1L, Long::sum));
        Set<EtaStore.Offer> unwritten = Set.copyOf(refused);
        List<Duration> delays = new ArrayList<>(offers.size());
        for (int at = 0; at < offers.size(); at++) {
            if (unwritten.isEmpty() || !unwritten.contains(offers.get(at))) {
                delays.add(Timestamps.between(offerReceipts.get(at), rowsWrittenAt));
            }
        }
        return new IngestReport(history.size(), duplicate, idle, reasons, late, unmatched, breakersOpened, delays);
    }
}
