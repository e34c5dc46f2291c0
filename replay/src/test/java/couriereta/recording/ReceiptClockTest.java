package couriereta.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReceiptClockTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "one record,                    7,                          7",
        "two records years apart,       0 99000000,                 0 99000000",
        "gaps of months,                0 5 9000000 19000000,       0 5 9000000 19000000",
        "stray ahead,                   0 5 3600 10 15,             0 5 10 10 15",
        "stray ahead in three,          0 3600 5,                   0 5 5",
        "stray ahead before a gap,      0 5 3600 10 9000000,        0 5 10 10 9000000",
        "stray ahead after a gap,       0 9003600 9000000 9000005,  0 9000000 9000000 9000005",
        "stray ahead in a sparse file,  0 2000 600 1200 2400 3000,  0 600 600 1200 2400 3000",
        "stray ahead comes first,       3600 0 5,                   0 0 5",
        "stray behind,                  0 5 -3600 10,               0 5 5 10",
        "stray behind comes second,     0 -3600 5,                  0 0 5",
        "stray behind after a gap,      0 9000000 8996400 9000005,  0 9000000 9000000 9000005",
        "rollover comes first,          -619315200 0 5,             0 0 5",
        "years ahead comes last,        0 5 99000000,               0 5 5",
        "tunnel burst,                  100 105 -40 -35 -30 110,    100 105 105 105 105 110",
        "one of two clocks is fast,     0 3601 5 3606 10 3611 15,   0 5 5 10 10 15 15",
    })
    void receiptFollowsTheNeighbours(String name, String claims, String receipts) {
        assertThat(receive(seconds(claims))).isEqualTo(seconds(receipts));
    }

    @Test
    void aFileInOrderIsReceivedAsItClaimsWhateverItsGaps() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            List<Long> claims = new ArrayList<>(List.of(0L));
            while (random.nextInt(12) > 0) {
                claims.add(claims.get(claims.size() - 1) + (long) Math.pow(10, 7 * random.nextDouble()) - 1);
            }
            assertThat(receive(claims)).isEqualTo(claims);
        }
    }

    @Test
    void oneStrayInsideAFileMovesNothingElse() {
        List<Long> ordered = seconds("0 5 10 15 20 9000000 9000005 9000010 9000015");
        for (long error : new long[] {-700_000_000, -86_400, -60, 60, 3600, 700_000_000}) {
            for (int at = 1; at < ordered.size() - 1; at++) {
                List<Long> claims = new ArrayList<>(ordered);
                claims.add(at, ordered.get(at) + error);
                List<Long> receipts = receive(claims);
                receipts.remove(at);
                assertThat(receipts).as("%s", claims).isEqualTo(ordered);
            }
        }
    }

    private static List<Long> seconds(String list) {
        return Arrays.stream(list.split(" ")).map(Long::valueOf).toList();
    }

    private static List<Long> receive(List<Long> seconds) {
        List<Instant> claims = seconds.stream().map(Instant::ofEpochSecond).toList();
        ReceiptClock clock = new ReceiptClock();
        List<Long> receipts = new ArrayList<>();
        for (int at = 0; at < claims.size(); at++) {
            receipts.add(clock.receive(claims.get(at), claims.subList(at + 1, claims.size()))
                    .getEpochSecond());
        }
        return receipts;
    }
}
