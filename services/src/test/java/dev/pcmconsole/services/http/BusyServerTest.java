package dev.pcmconsole.services.http;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusyServerTest extends HttpFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            429 | 90                           | 90
            503 | Mon, 2 Mar 2026 08:02:00 GMT | 120
            429 | 999999999999                 | 600
            """)
    void itIsLeftAloneForAsLongAsItAsksWithinReason(int status, String header, int seconds) throws SourceException {
        Http http = http(to("http", server.getPort()), ReplyLimits.STANDARD);
        busy(status, header);
        answer(200, "[1]");

        assertFails(SourceState.ERROR, "source.busy", () -> fetch(http));
        sources.clock.advance(Duration.ofSeconds(seconds - 6));
        assertFails(SourceState.ERROR, "source.busy", () -> fetch(http));
        assertThat(server.getRequestCount()).isOne();

        sources.clock.advance(Duration.ofSeconds(7));
        assertThat(fetch(http)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"429, 1", "429, 0", "503, 0"})
    void aReadIsRepeatedAfterAShortWait(int status, String header) throws SourceException {
        busy(status, header);
        answer(200, "[1]");

        assertThat(fetch(to("http", server.getPort()))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"429", "503"})
    void aReadIsRepeatedOnlyOnce(int status) {
        busy(status, "0");
        busy(status, "0");
        answer(200, "[1]");

        assertFails(SourceState.ERROR, "source.emptyReply", () -> fetch(to("http", server.getPort())));
        assertThat(server.getRequestCount()).isEqualTo(2);
    }

    @Test
    void anUnreadableWaitOrAClockSetBackHoldsNothingUp() throws SourceException {
        Http http = http(to("http", server.getPort()), ReplyLimits.STANDARD);
        busy(429, "soon");
        busy(429, "60");
        answer(200, "[1]");

        assertFails(SourceState.ERROR, "source.emptyReply", () -> fetch(http));
        assertFails(SourceState.ERROR, "source.busy", () -> fetch(http));
        sources.clock.advance(Duration.ofHours(-1));
        assertThat(fetch(http)).hasSize(1);
    }

    @Test
    void aValueThatWouldFillTheMemoryIsRefusedLongBeforeTheRepliesLimit() {
        answer(200, "[" + "0,".repeat(ReplyLimits.TREE_TOKENS) + "0]");

        assertFails(SourceState.ERROR, "source.tooDeep", () -> fetch(to("http", server.getPort())));
    }

    private void busy(int status, String header) {
        server.enqueue(new MockResponse.Builder()
                .code(status)
                .addHeader("Retry-After", header)
                .build());
    }
}
