package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Word of alerts, and what operators do about them. The alerts themselves are in each fleet. */
public interface Alerts {
    /** The listener runs on a background thread when alerts fire or end. Returns what ends the subscription. */
    Runnable subscribe(Consumer<List<AlertChange>> listener);

    /** What is wrong with the rules, the history, the webhook or posting to an Alertmanager, in that order. */
    List<Message> problems();

    /** This and the next two keep their effect for other consoles, in the name of {@link Backend#user}. They block. */
    void acknowledge(List<Alert> alerts, String note) throws HistoryException, SourceException;

    void silence(List<Alert> alerts, Duration length, String note) throws HistoryException, SourceException;

    /** Takes back an acknowledgement and a silence. */
    void reopen(List<Alert> alerts) throws HistoryException, SourceException;
}
