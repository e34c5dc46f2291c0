package couriereta.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.text.Ids;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class OrderTermsTest {
    @Test
    void orderKeyIsTheUnsignedKeyThatStoredRowsHave() {
        Delivery stop = new Delivery("d", new Position(40.4, -3.7), Instant.EPOCH, "zone", "client", null, null);
        for (int number = 0; number < 200; number++) {
            String order = Integer.toHexString(number * 0x9e3779b9);
            StopDetails details = new StopDetails(null, order, null, null, null, null);

            assertThat(OrderTerms.of(stop.withDetails(details)).orderKey())
                    .isEqualTo(Long.toUnsignedString(Ids.key(order), 36));
        }
    }
}
