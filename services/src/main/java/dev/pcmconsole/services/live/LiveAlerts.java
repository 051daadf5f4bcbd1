package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.alertmanager.Forwarder;
import dev.pcmconsole.services.backend.Alerts;
import dev.pcmconsole.services.history.HistoryException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The watch, as one user handles its alerts. */
record LiveAlerts(Watch watch, Forwarder forwarder, String user) implements Alerts {
    @Override
    public Runnable subscribe(Consumer<List<AlertChange>> listener) {
        return watch.subscribe(listener::accept);
    }

    @Override
    public List<Message> problems() {
        return Stream.concat(watch.problems().stream(), forwarder.problems().stream())
                .toList();
    }

    @Override
    public void acknowledge(List<Alert> alerts, String note) throws HistoryException {
        watch.acknowledge(alerts, user, note);
    }

    @Override
    public void silence(List<Alert> alerts, Duration length, String note) throws HistoryException {
        watch.silence(alerts, user, length, note);
    }

    @Override
    public void reopen(List<Alert> alerts) throws HistoryException {
        watch.reopen(alerts);
    }
}
