package dev.pcmconsole.app.view.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBuilder;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.FindingBuilder;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IncidentTest {
    @Test
    void anAlertOfAPastMomentLeadsToTheEndOfItsOwnFiring() {
        Alert then = firing(20, 25);
        Alert earlier = resolved(0, 10);
        Alert own = resolved(20, 30);
        Alert later = firing(40, 50);

        assertThat(Incident.sameFiring(then, Stream.of(later, own, earlier))).contains(own);
        assertThat(Incident.sameFiring(then, Stream.of(earlier, firing(20, 50))))
                .contains(firing(20, 50));
        assertThat(Incident.sameFiring(then, Stream.of(later, earlier))).isEmpty();
    }

    private static Alert resolved(long since, long end) {
        return AlertBuilder.builder(firing(since, end))
                .state(AlertState.RESOLVED)
                .goodSince(Instant.ofEpochSecond(end))
                .build();
    }

    private static Alert firing(long since, long confirmed) {
        return AlertBuilder.builder()
                .finding(FindingBuilder.builder().id("node-down/n1").build())
                .state(AlertState.FIRING)
                .since(Instant.ofEpochSecond(since))
                .confirmed(Instant.ofEpochSecond(confirmed))
                .build();
    }
}
