package dev.pcmconsole.app.kit.alerts;

import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** How an alert appears, the same in its table, on the overview and on the wall. */
public final class AlertWords {
    private AlertWords() {}

    public static Mark mark(Severity severity) {
        return switch (severity) {
            case CRITICAL -> Mark.BAD;
            case WARNING -> Mark.WARNING;
            case INFO -> Mark.OFF;
        };
    }

    /** A critical alert is red for as long as it is active. That it is pending or silenced is said in words. */
    public static Mark mark(Alert alert) {
        if (alert.active() && alert.severity() == Severity.CRITICAL) {
            return Mark.BAD;
        }
        return switch (alert.state()) {
            case RESOLVED -> Mark.DONE;
            case PENDING -> Mark.WAITING;
            case FIRING -> alert.handling().silenced() || alert.muted() ? Mark.PAUSED : mark(alert.severity());
        };
    }

    /** Its headline, as a link to the alert. */
    public static Shown link(Alert alert, Texts texts) {
        return Shown.marked(mark(alert), texts.get(alert.finding().headline()))
                .linkedTo(Link.toRow(RowKind.ALERTS, alert.key()));
    }

    /** The active alerts of an Alertmanager whose labels name this card or workload. */
    public static List<Shown> foreignAbout(Row row, Fleet fleet, Texts texts) {
        return fleet.alerts().stream()
                .filter(alert -> alert.active()
                        && alert.foreign()
                        && alert.finding().members().contains(row.key()))
                .map(alert -> link(alert, texts))
                .toList();
    }

    /** A word such as "acknowledged" for an alert that is not simply firing, else nothing. */
    public static String qualifier(Alert alert, Texts texts) {
        Instant until = alert.handling().silencedUntil();
        List<String> words = new ArrayList<>();
        if (alert.blind()) {
            words.add(texts.get("alerts.blind"));
        } else if (alert.state() == AlertState.FIRING && alert.goodSince() != null) {
            words.add(texts.get("alerts.clearing"));
        }
        if (alert.muted()) {
            words.add(texts.get("alertmanager.muted"));
        }
        if (until != null) {
            words.add(by(
                    texts.get("alerts.silencedUntil", dated(until, texts)),
                    alert.handling().silencedBy(),
                    texts));
        } else if (alert.handling().acknowledged() != null) {
            words.add(by(texts.get("alerts.acknowledged"), alert.handling().acknowledgedBy(), texts));
        }
        return String.join(" · ", words);
    }

    /** What was written with its acknowledgement and its silence, each after its writer's name. */
    public static String notes(Alert alert, Texts texts) {
        Handling handling = alert.handling();
        return Stream.concat(
                        quoted(handling.acknowledgedBy(), handling.acknowledgedNote(), texts),
                        quoted(handling.silencedBy(), handling.note(), texts))
                .collect(Collectors.joining(" · "));
    }

    /** On one line, and with an ellipsis if it has more characters than that. */
    public static String shortened(String text, int most) {
        String line = Printable.line(text);
        return line.codePointCount(0, line.length()) <= most
                ? line
                : line.substring(0, line.offsetByCodePoints(0, most)) + "…";
    }

    private static Stream<String> quoted(@Nullable String user, String note, Texts texts) {
        return note.isBlank() ? Stream.empty() : Stream.of(user == null ? note : texts.get("notes.quoted", user, note));
    }

    private static String by(String deed, @Nullable String user, Texts texts) {
        return user == null || user.isBlank() ? deed : texts.get("alerts.by", deed, user);
    }

    /**
     * The text for an empty list of alerts. It is {@code allClear} only if the rules have run on fresh data from every
     * source.
     */
    public static EmptyState.Words whenNone(Fleet whole, String allClear, String why, Texts texts) {
        return switch (whole.alertCheck().state()) {
            case CURRENT -> new EmptyState.Words(Feather.CHECK_CIRCLE, allClear, why);
            case WAITING ->
                new EmptyState.Words(Feather.LOADER, texts.get("alerts.checking"), texts.get("alerts.checking.why"));
            case FAILED -> new EmptyState.Words(Feather.ALERT_OCTAGON, texts.get("alerts.unchecked"), "");
            case INCOMPLETE ->
                whole.sources().isEmpty()
                        ? new EmptyState.Words(Feather.LINK, texts.get("table.noSource"), "")
                        : new EmptyState.Words(
                                Feather.HELP_CIRCLE,
                                texts.get("alerts.incomplete"),
                                texts.get("alerts.incomplete.why"));
        };
    }

    /** With its date, since it may be read on another day than "today". */
    public static String dated(Instant time, Texts texts) {
        return texts.formats().fullTime(time).replaceFirst(":\\d\\d$", "");
    }

    /** The line under its headline. */
    public static String explanation(Alert alert, Texts texts) {
        return Printable.line(Stream.of(
                        alert.state() == AlertState.PENDING ? texts.word(alert.state()) : "",
                        qualifier(alert, texts),
                        texts.get(alert.finding().detail()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · ")));
    }
}
