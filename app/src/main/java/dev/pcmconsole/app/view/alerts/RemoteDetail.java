package dev.pcmconsole.app.view.alerts;

import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Silence;
import dev.pcmconsole.model.fleet.Fleet;
import java.util.Map;
import java.util.TreeMap;

/** What an Alertmanager says of an alert, for its detail pane. */
record RemoteDetail(ForeignAlert alert, Fleet fleet, Presenter show, DetailBuilder detail) {
    /** For every alert that it holds, ours too. Of the silence that the alert shows as its own, only the matchers are new. */
    void routing(Handling shown) {
        detail.section("alertmanager.title", Shown.text(alert.source()))
                .facts(
                        "alertmanager.receivers",
                        alert.receivers().stream().map(Shown::text).toList())
                .facts(
                        "alertmanager.mutedBy",
                        alert.mutedBy().stream().map(this::cause).toList())
                .ifKnown("alertmanager.url", Shown.code(alert.url()));
        for (Silence silence : alert.silences()) {
            detail.fact("alertmanager.silences", Shown.code(silence.name()));
            if (!silence.until().equals(shown.silencedUntil())) {
                detail.fact("field.alerts.silencedUntil", show.time(silence.until()))
                        .ifKnown("field.alerts.silencedBy", Names.blankToNull(silence.by()))
                        .ifKnown("field.alerts.note", Names.blankToNull(silence.comment()));
            }
        }
    }

    void content() {
        pairs("field.labels", alert.labels());
        pairs("alertmanager.annotations", alert.annotations());
    }

    private void pairs(String heading, Map<String, String> pairs) {
        detail.section(heading);
        new TreeMap<>(pairs).forEach((name, value) -> detail.named(name, Shown.text(value)));
    }

    /** An inhibiting alert is given by its fingerprint, and a time interval by its name. */
    private Shown cause(String id) {
        return fleet.alerts().stream()
                .filter(other -> other.active()
                        && other.remote() != null
                        && other.remote().source().equals(alert.source())
                        && other.remote().fingerprint().equals(id))
                .findFirst()
                .map(other -> AlertWords.link(other, show.texts()))
                .orElse(Shown.text(id));
    }
}
