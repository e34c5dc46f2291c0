package couriereta.local;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class TeardownTest {
    @Test
    void partThatDoesNotStopDoesNotHideWhyTheStartFailed() {
        AutoCloseable stuck = () -> {
            throw new IOException("stuck");
        };

        assertThatThrownBy(() -> Teardown.guard(teardown -> {
                    teardown.add(stuck);
                    throw new IOException("the port is taken");
                }))
                .hasRootCauseMessage("the port is taken")
                .hasStackTraceContaining("stuck");
    }
}
