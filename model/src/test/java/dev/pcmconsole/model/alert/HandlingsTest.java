package dev.pcmconsole.model.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Another console acknowledged a warning at second 0. */
class HandlingsTest {
    private static final Instant ZERO = Instant.parse("2026-03-02T08:00:00Z");
    private static final Handling SEEN = Handling.NONE.withAcknowledgement("ann", ZERO, "on it", Severity.WARNING);

    @Test
    void itHoldsOnAConsoleThatSawTheAlertAMomentLaterButNotForAGraverOrMuchLaterOne() {
        assertThat(applying(Map.of(), alert(20, Severity.WARNING))).isEqualTo(SEEN);
        assertThat(applying(Map.of(), alert(20, Severity.CRITICAL))).isEqualTo(Handling.NONE);
        assertThat(applying(Map.of(), alert(3600, Severity.WARNING))).isEqualTo(Handling.NONE);
    }

    @Test
    void aConsoleThatSleptGoesByTheFiringThatTheHistoryHasOpen() {
        Map<String, Alert> open = Map.of("a", alert(-300, Severity.WARNING));

        assertThat(applying(open, alert(3600, Severity.WARNING))).isEqualTo(SEEN);
        assertThat(applying(open, alert(3600, Severity.CRITICAL))).isEqualTo(Handling.NONE);
        assertThat(applying(Map.of("a", alert(1800, Severity.WARNING)), alert(3600, Severity.WARNING)))
                .isEqualTo(Handling.NONE);
    }

    @Test
    void itDoesNotPassToTheNextFiringHoweverSoonThatComes() {
        Alert first = alert(-300, Severity.WARNING);
        Alert ended = AlertBuilder.builder(first)
                .state(AlertState.RESOLVED)
                .goodSince(ZERO.minusSeconds(50))
                .build();

        assertThat(applying(Map.of("a", first), alert(20, Severity.WARNING), ended))
                .isEqualTo(Handling.NONE);
    }

    @Test
    void aSilenceThatEndsTakesOnlyItsOwnNote() {
        Handling both = SEEN.withSilence("bo", ZERO.plusSeconds(60), "fan ordered");

        assertThat(both.applying(ZERO, ZERO)).isEqualTo(both);
        assertThat(both.applying(ZERO, ZERO.plusSeconds(60))).isEqualTo(SEEN);
    }

    private static Handling applying(Map<String, Alert> open, Alert... known) {
        return new Handlings(Map.of("a", SEEN), open)
                .applyTo(List.of(known), ZERO.plusSeconds(7200))
                .get(0)
                .handling();
    }

    private static Alert alert(int second, Severity severity) {
        Instant raised = ZERO.plusSeconds(second);
        Finding finding = FindingBuilder.builder()
                .id("a")
                .rule(AlertRule.NODE_DOWN)
                .severity(severity)
                .subject("n1")
                .headline(Message.verbatim("down"))
                .detail(Message.verbatim(""))
                .build();
        return new Alert(finding, AlertState.FIRING, raised, raised, raised, raised, null, false, Handling.NONE);
    }
}
