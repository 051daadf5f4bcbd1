package dev.pcmconsole.app.view.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.testing.PlayedAlertmanager;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An Alertmanager's alerts in the window, with no other source. */
class SilenceButtonsTest {
    private static final String ALERTS = """
            [{'fingerprint': 'a1', 'labels': {'alertname': 'DiskFull', 'node': 'cn07', 'severity': 'critical'},
              'annotations': {'summary': 'Only 2 % free', 'runbook_url': 'https://wiki.example.org/runbooks/disk-full'},
              'receivers': [{'name': 'storage-team'}], 'status': {'silencedBy': [SILENCE]}},
             {'fingerprint': 'a2', 'labels': {'alertname': 'DiskFull', 'node': 'cn07', 'severity': 'critical', 'mount': '/home'}},
             {'fingerprint': 'a3', 'labels': {'alertname': 'DiskFull', 'node': 'cn08'}}]""";
    private static final String SILENCES = """
            [{'id': 's1', 'matchers': [{'name': 'node', 'value': 'cn0.', 'isRegex': true}], 'endsAt': '2999-01-01T00:00:00Z',
              'createdBy': 'bob', 'comment': 'disk ordered', 'status': {'state': 'active'}}]""";

    @Test
    void aSilenceShowsWhatElseItWouldHitAndCanBeEnded(@TempDir Path folder) throws Exception {
        try (PlayedAlertmanager server = new PlayedAlertmanager()) {
            server.answer("GET alerts", 200, ALERTS.replace("SILENCE", ""));
            server.answer("POST silences", 200, "{'silenceID': 's1'}");
            server.answer("DELETE silence/s1", 200, "");
            String config = "connections: [{name: pages, type: alertmanager, url: '%s'}]".formatted(server.url());
            try (TestConsole console = TestConsole.on(folder, config)) {
                Texts texts = console.texts;
                console.open(
                        RowKind.ALERTS,
                        console.awaitFleet(fleet -> fleet.alerts().size() == 3).alerts().stream()
                                .filter(alert -> alert.id().contains("/a1/"))
                                .findFirst()
                                .orElseThrow());
                assertThat(console.text())
                        .contains("DiskFull on cn07", "storage-team")
                        .doesNotContain(texts.get("alerts.silence"));
                console.picture("alertmanager");

                console.click(texts.get("alertmanager.silence"));
                console.fill("field.alerts.note", "disk ordered");
                console.click("#review");
                console.awaitText(texts.get("alertmanager.hits", 2));
                assertThat(console.text()).containsPattern("Not chosen: DiskFull.*/home");
                assertThat(server.requests("POST silences")).isEmpty();
                console.picture("alertmanager-silence");

                server.answer("GET silences", 200, SILENCES);
                server.answer("GET alerts", 200, ALERTS.replace("SILENCE", "'s1'"));
                confirm(console, server, "POST silences");
                assertThat(server.requests("POST silences").get(0).getBody().utf8())
                        .contains("cn07", "disk ordered");

                console.awaitText(texts.get("alertmanager.end"));
                assertThat(console.text()).contains("node=~\"cn0.\"").doesNotContain(texts.get("alerts.reopen"));
                console.click(texts.get("alertmanager.end"));
                console.awaitText(texts.get("alertmanager.frees", 1));
                console.picture("alertmanager-end");
                confirm(console, server, "DELETE silence/s1");
            }
        }
    }

    private static void confirm(TestConsole console, PlayedAlertmanager server, String route) {
        console.click("#confirm");
        console.click(console.texts.get("confirm.close"));
        assertThat(server.requests(route)).hasSize(1);
    }
}
