package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.services.backend.Alerts;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Handles no alert while a past moment is shown. */
record BarredAlerts(Alerts live, PastBar bar) implements Alerts {
    @Override
    public Runnable subscribe(Consumer<List<AlertChange>> listener) {
        return live.subscribe(listener);
    }

    @Override
    public List<Message> problems() {
        return live.problems();
    }

    @Override
    public void acknowledge(List<Alert> alerts, String note) throws HistoryException, SourceException {
        bar.refuse(PastBar.NO_ACTIONS);
        live.acknowledge(alerts, note);
    }

    @Override
    public void silence(List<Alert> alerts, Duration length, String note) throws HistoryException, SourceException {
        bar.refuse(PastBar.NO_ACTIONS);
        live.silence(alerts, length, note);
    }

    @Override
    public void reopen(List<Alert> alerts) throws HistoryException, SourceException {
        bar.refuse(PastBar.NO_ACTIONS);
        live.reopen(alerts);
    }
}
