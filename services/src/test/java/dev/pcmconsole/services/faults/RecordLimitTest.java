package dev.pcmconsole.services.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.alertmanager.AlertmanagerType;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.PlayedAlertmanager;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RecordLimitTest {
    @RegisterExtension
    final TestSources sources = new TestSources();

    @Test
    void aListAtTheLimitIsReadAndOneRecordMoreIsRefusedInBothLanguages() throws Exception {
        try (PlayedAlertmanager server = new PlayedAlertmanager()) {
            Source source = sources.open(
                            Connection.to("test", new AlertmanagerType(), server.url()),
                            new ReplyLimits(1_000_000, Duration.ofMinutes(1), 1000))
                    .source();
            server.answer("GET alerts", 200, alerts(1001));
            SourceException refusal = catchThrowableOfType(SourceException.class, source::read);
            assertThat(refusal.state()).isEqualTo(SourceState.ERROR);
            assertThat(new Texts(Locale.ENGLISH, sources.clock).get(refusal.reason()))
                    .startsWith("/api/v2/alerts lists more than 1,000 records");
            assertThat(new Texts(Locale.CHINESE, sources.clock).get(refusal.reason()))
                    .contains("/api/v2/alerts", "1,000 条的上限");

            server.answer("GET alerts", 200, alerts(1000));
            assertThat(source.read().foreignAlerts()).hasSize(1000);
        }
    }

    private static String alerts(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> "{'fingerprint': 'a" + number + "', 'labels': {'alertname': 'DiskFull'}}")
                .collect(Collectors.joining(",", "[", "]"));
    }
}
