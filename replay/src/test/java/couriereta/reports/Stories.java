package couriereta.reports;

import couriereta.lambda.firehose.ArchiveRecords;
import couriereta.local.LocalArchive;
import couriereta.notify.Notification;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.testing.Details;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Deliveries with known stories, through the real use cases. The stored sample of the timeline is made of them. */
final class Stories {
    static final String HOSTILE = "=HYPERLINK(\"x\") <script>";

    private Stories() {}

    static List<Notification> notifications() {
        Delivery slow = order("SLOW", 3000, 1200, "Bakery, Ñ", "first")
                .withDetails(new StopDetails(null, null, null, null, null, ZoneId.of("Asia/Kolkata")));
        Shift late = new Shift(slow).silence(60).orders(slow.assignedTo("c")).driveTo(600);
        IntStream.range(0, 20).forEach(minute -> late.silence(60));
        late.driveTo(3000).stand(120).driveTo(3300).orders().silence(30);

        Shift kept = new Shift(
                        order("KEPT", 600, 900, "Bakery, Ñ", "c"),
                        order("FETCH", 1500, 60, "Bakery, Ñ", "c").withDetails(Details.pickupOf("o")))
                .driveTo(600)
                .stand(60)
                .driveTo(1500)
                .stand(60)
                .orders()
                .silence(30);

        // It was overdue when it was listed, and is closed on the next day without a position.
        Delivery overdue = order("UNSEEN", 600, -60, HOSTILE, null);
        Shift unseen = new Shift(overdue).silence(0);
        unseen.pipeline.refreshAndFollow(43_260, overdue.closed(Closing.stated(Closing.Kind.DELIVERED, null)));

        Shift open = new Shift(order("OPEN", 9000, 7200, "Florist", "c")).driveTo(100);
        return Stream.of(late, kept, unseen, open)
                .flatMap(shift -> shift.pipeline.stream.take().stream())
                .flatMap(change -> change.notifications().stream())
                .toList();
    }

    /** Each event twice, in files of their own, as after a retry. */
    static Path writeTo(Path folder, List<Notification> notifications) throws IOException {
        LocalArchive archive = new LocalArchive(folder, folder);
        for (int copy = 0; copy < 2; copy++) {
            archive.timeline().append(ArchiveRecords.timeline(notifications, ZoneOffset.UTC));
            archive.flush();
        }
        return folder;
    }

    static Delivery order(String id, double metres, double promise, String client, String courier) {
        return new Delivery(id, Samples.northOfStart(metres), Samples.at(promise), "Centro", client, courier, null);
    }
}
