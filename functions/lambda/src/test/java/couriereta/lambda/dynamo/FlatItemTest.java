package couriereta.lambda.dynamo;

import static org.assertj.core.api.Assertions.assertThat;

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
}
