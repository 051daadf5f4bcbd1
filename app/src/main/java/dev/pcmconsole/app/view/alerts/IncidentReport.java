package dev.pcmconsole.app.view.alerts;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.export.Html;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An {@link Incident} as one HTML file that needs nothing else. */
record IncidentReport(Incident incident, Texts texts) {
    private static final int MOST_ROWS = 2000;
    private static final String STYLE = """
            body { font: 14px/1.45 system-ui, sans-serif; max-width: 960px; margin: 24px auto; padding: 0 16px; color: #1f2328; }
            h2 { border-bottom: 1px solid #d0d7de; margin-top: 32px; } h3 { margin: 16px 0 0; font-size: 14px; }
            table { border-collapse: collapse; width: 100%; }
            th, td { text-align: left; vertical-align: top; padding: 3px 12px 3px 0; border-bottom: 1px solid #eaeef2; }
            td { overflow-wrap: anywhere; min-width: 9em; } td:first-child { white-space: nowrap; }
            .warning { background: #fff8c5; padding: 6px 10px; } .legend span { margin-right: 16px; } .legend { margin: 0; }
            svg text { font-size: 11px; fill: #59636e; } path { fill: none; stroke: currentColor; }
            .axis { color: #afb8c1; } .fired { color: #cf222e; stroke-dasharray: 4 3; }
            .line { stroke-width: 1.5; stroke-linecap: round; } .wide { stroke-width: 4; }
            .c0 { color: #0969da; } .c1 { color: #bc4c00; } .c2 { color: #1a7f37; } .c3 { color: #8250df; }
            .c4 { color: #1b7c83; } .c5 { color: #bf3989; } .c6 { color: #9a6700; } .c7 { color: #59636e; }
            """;

    static RowAction<Alert> button(ViewContext context) {
        return new RowAction<>(
                context.texts().get("incident.save"),
                false,
                false,
                alert -> alert.fired() != null,
                alert -> Optional.empty(),
                alerts -> save(alerts.get(0), context));
    }

    private static void save(Alert alert, ViewContext context) {
        Texts texts = context.texts();
        String stamp = texts.formats().fullTime(Event.startOf(alert).time()).replaceAll("[ :]", "-");
        Consumer<Message> failed = reason -> context.notices().accept(Shown.marked(Mark.BAD, texts.get(reason)));
        context.files()
                .saveAs("incident-" + stamp + ".html")
                .ifPresent(file -> context.background()
                        .ask(
                                () -> {
                                    Backend backend = context.backend();
                                    String page = new IncidentReport(Incident.gather(alert, backend), texts)
                                            .html(backend.demo());
                                    try {
                                        AtomicFiles.write(file, out -> out.write(page));
                                        return Shown.marked(Mark.DONE, texts.get("incident.saved", file.toString()));
                                    } catch (IOException e) {
                                        return Shown.marked(Mark.BAD, texts.get(TextFiles.explain(file, e)));
                                    }
                                },
                                context.notices(),
                                failed));
    }

    String html(boolean demo) {
        Alert alert = incident.alert();
        String title = texts.get(alert.finding().headline());
        Html page = new Html(title, STYLE).element("h1", title);
        if (demo) {
            page.element("p", texts.get("cli.demoData"), "class", "warning");
        }
        page.element("p", texts.get(alert.finding().detail()))
                .element(
                        "p",
                        texts.get(
                                "incident.summary",
                                texts.word(alert.severity()),
                                zoned(Event.startOf(alert).time()),
                                alert.resolved() == null
                                        ? Message.of(
                                                "incident.stillFiring",
                                                zoned(incident.period().to()))
                                        : Message.of("incident.resolved", zoned(requireNonNull(alert.resolved())))));
        incident.gaps().forEach(gap -> page.element("p", texts.get(gap), "class", "warning"));
        timeline(page);
        page.element("h2", texts.get("incident.charts"));
        Optional.ofNullable(incident.charted())
                .ifPresentOrElse(
                        moment -> new IncidentCharts(
                                        page.element("p", texts.get("incident.firedLine")), texts, alert, moment)
                                .draw(),
                        () -> page.element("p", texts.get("incident.unrecorded")));
        work(page);
        actions(page);
        return page.finish();
    }

    private void timeline(Html page) {
        page.element("h2", texts.get("incident.timeline"));
        Optional.ofNullable(incident.alert().participant())
                .ifPresent(place -> page.element("p", texts.get("incident.otherEvents", place.name())));
        table(
                page,
                Stream.of("history.field.time", "history.field.subject", "history.field.message"),
                incident.timeline().stream()
                        .map(event -> List.of(
                                texts.formats().fullTime(event.time()), event.name(), texts.get(event.message()))));
    }

    private void work(Html page) {
        page.element("h2", texts.get("incident.work"));
        Fleet fleet = incident.atStart();
        if (fleet == null) {
            page.element("p", texts.get("incident.unrecorded"));
            return;
        }
        table(
                page,
                Stream.of("field.state", "field.name", "field.tenant", "field.user"),
                Incident.workHit(incident.alert(), fleet).stream()
                        .map(row -> row instanceof Task task
                                ? cells(texts.word(task.state()), task.label(), task.tenant(), task.user())
                                : serviceCells((ServingJob) row)));
    }

    private void actions(Html page) {
        page.element("h2", texts.get("incident.actions"));
        Handling handling = incident.alert().handling();
        Formats formats = texts.formats();
        Optional.ofNullable(handling.acknowledged())
                .ifPresent(time -> page.element(
                        "p",
                        (texts.get("incident.acknowledged", formats.text(handling.acknowledgedBy()), time) + " "
                                        + handling.acknowledgedNote())
                                .strip()));
        Optional.ofNullable(handling.silencedUntil())
                .ifPresent(time -> page.element(
                        "p",
                        texts.get("incident.silenced", formats.text(handling.silencedBy()), time, handling.note())));
        page.element("p", texts.get("incident.allActions"));
        table(
                page,
                Stream.of(
                        "history.field.time", "field.user", "field.participant", "incident.action", "incident.outcome"),
                incident.actions().stream()
                        .map(entry -> cells(
                                entry.instant().map(formats::fullTime).orElse(entry.time()),
                                entry.user(),
                                entry.participant(),
                                entry.title() + ": " + entry.target(),
                                texts.word(requireNonNull(entry.outcome()))
                                        + (entry.message() == null ? "" : " · " + entry.message()))));
    }

    private List<String> serviceCells(ServingJob job) {
        return cells(texts.word(job.health()), job.label(), job.tenant(), job.user());
    }

    private void table(Html page, Stream<String> headings, Stream<List<String>> cells) {
        List<List<String>> rows = cells.toList();
        if (rows.isEmpty()) {
            page.element("p", texts.get("incident.none"));
            return;
        }
        page.table(headings.map(texts::get).toList(), rows.subList(0, Math.min(MOST_ROWS, rows.size())));
        if (rows.size() > MOST_ROWS) {
            page.element("p", texts.get("cli.status.more", rows.size() - MOST_ROWS));
        }
    }

    private List<String> cells(@Nullable String... values) {
        return Arrays.stream(values).map(texts.formats()::text).toList();
    }

    private String zoned(Instant time) {
        return texts.formats().zonedTime(time);
    }
}
