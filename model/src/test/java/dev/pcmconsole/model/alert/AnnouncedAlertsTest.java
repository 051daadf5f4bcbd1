package dev.pcmconsole.model.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnnouncedAlertsTest {
    private static final Instant NOON = Instant.parse("2026-03-02T12:00:00Z");

    private static AlertBuilder firing(Severity severity) {
        Finding finding = FindingBuilder.builder()
                .id("nodeDown:east")
                .rule(AlertRule.NODE_DOWN)
                .severity(severity)
                .subject("n1")
                .headline(Message.verbatim("down"))
                .detail(Message.verbatim("east"))
                .build();
        return AlertBuilder.builder(
                new Alert(finding, AlertState.FIRING, NOON, NOON, NOON, NOON, null, false, Handling.NONE));
    }

    private static List<AlertChange.Step> steps(AnnouncedAlerts announced, AlertBuilder alert) {
        return announced.update(List.of(alert.build()), NOON).stream()
                .map(AlertChange::step)
                .toList();
    }

    @Test
    void whatAnotherConsoleAnnouncedIsOnlyEscalatedAndResolved() {
        AnnouncedAlerts announced =
                new AnnouncedAlerts(List.of(firing(Severity.WARNING).build()));
        AlertBuilder over = firing(Severity.CRITICAL).state(AlertState.RESOLVED).goodSince(NOON.plusSeconds(9));

        assertThat(steps(announced, firing(Severity.WARNING).fired(NOON.plusSeconds(7))))
                .isEmpty();
        assertThat(steps(announced, firing(Severity.CRITICAL))).containsExactly(AlertChange.Step.ESCALATED);
        assertThat(steps(announced, firing(Severity.WARNING))).isEmpty();
        assertThat(steps(announced, firing(Severity.CRITICAL))).isEmpty();
        assertThat(steps(announced, over)).containsExactly(AlertChange.Step.RESOLVED);
        assertThat(steps(announced, over)).isEmpty();
    }

    @Test
    void oneThatIsAboutToEndIsAnnouncedOnlyIfAReadingConfirmsItAgain() {
        AnnouncedAlerts announced = new AnnouncedAlerts(List.of());

        assertThat(steps(announced, firing(Severity.WARNING).goodSince(NOON))).isEmpty();
        assertThat(steps(announced, firing(Severity.WARNING).blind(true))).isEmpty();
        assertThat(steps(announced, firing(Severity.WARNING))).containsExactly(AlertChange.Step.FIRED);
    }

    @Test
    void oneThatCameAndWentWhileNobodyLedGetsBothItsSteps() {
        List<Alert> over = List.of(firing(Severity.WARNING)
                .state(AlertState.RESOLVED)
                .goodSince(NOON.plusSeconds(90))
                .build());
        AnnouncedAlerts announced = new AnnouncedAlerts(List.of());

        assertThat(announced.missedSince(NOON.minusSeconds(1), over))
                .extracting(change -> change.alert().state())
                .containsExactly(AlertState.FIRING, AlertState.RESOLVED);
        assertThat(announced.missedSince(NOON, over)).isEmpty();
    }
}
