package couriereta.lambda.dynamo;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class FlatItemTest {
    @Test
    void plainItemKeepsItsListsOfText() {
        AttributeValue deliveries = AttributeValue.fromL(List.of(AttributeValue.fromS("a"), AttributeValue.fromS("b")));

        assertThat(FlatItem.plain(Map.of("deliveries", deliveries, "highest", AttributeValue.fromN("2"))))
                .isEqualTo(Map.of("deliveries", List.of("a", "b"), "highest", 2L));
    }

    @Test
    void plainItemTakesEveryNumberThatATableCanHold() {
        String longest = "9".repeat(38);

        assertThat(FlatItem.plain(Map.of(
                        "longest", AttributeValue.fromN(longest),
                        "exponent", AttributeValue.fromN("1E3"),
                        "whole", AttributeValue.fromN("20.0"),
                        "fraction", AttributeValue.fromN("0.250"))))
                .isEqualTo(Map.of(
                        "longest",
                        new BigDecimal(longest),
                        "exponent",
                        1000L,
                        "whole",
                        20L,
                        "fraction",
                        new BigDecimal("0.25")));
    }
}
