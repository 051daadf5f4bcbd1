package dev.pcmconsole.services.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.testing.RawServer;
import dev.pcmconsole.services.testing.TestSources;
import java.net.Socket;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteOnceTest {
    @RegisterExtension
    final TestSources sources = new TestSources();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "HTTP/1.1 200 OK\r\nContent-Length: 50\r\n\r\n{\"a\":",
                "HTTP/1.1 503 Busy\r\nRetry-After: 0\r\nContent-Length: 0\r\n\r\n",
                "HTTP/1.1 504 Gateway Timeout\r\nContent-Length: 6\r\n\r\n<html>"
            })
    void aWriteWithNoClearAnswerIsUnknownAndSentOnce(String answer) throws Exception {
        try (RawServer server = RawServer.saying(answer)) {
            assertThatThrownBy(() -> write(server.port(), false)).isInstanceOf(UnknownOutcome.class);
            assertThat(server.accepted()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"307 Moved\r\nLocation: /again", "408 Timeout"})
    void anInvitationToRepeatItIsDeclined(String status) throws Exception {
        try (RawServer server = RawServer.saying("HTTP/1.1 " + status + "\r\nContent-Length: 0\r\n\r\n")) {
            assertThatThrownBy(() -> write(server.port(), false)).isExactlyInstanceOf(SourceException.class);
            assertThat(server.accepted()).isEqualTo(1);
        }
    }

    @Test
    void aWriteThatNeverLeftHasFailed() throws Exception {
        try (Socket closed = RawServer.refusing()) {
            assertThatThrownBy(() -> write(closed.getLocalPort(), false)).isExactlyInstanceOf(SourceException.class);
        }
    }

    @Test
    void aReadOnlyConnectionDoesNotEvenConnect() throws Exception {
        try (RawServer server = RawServer.silent()) {
            assertThatThrownBy(() -> write(server.port(), true)).hasMessage("action.readOnlyConnection");
            assertThat(server.accepted()).isZero();
        }
    }

    private void write(int port, boolean readOnly) throws SourceException {
        Http http = sources.open(
                        Connection.to("lab", new PrometheusType(), TestSources.loopback("http", port))
                                .readOnly(readOnly),
                        ReplyLimits.STANDARD)
                .context()
                .http();
        http.write(
                new Request.Builder()
                        .url(http.url("job").build())
                        .post(RequestBody.EMPTY)
                        .build(),
                Reply::tree);
    }
}
