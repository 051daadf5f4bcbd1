package dev.pcmconsole.app.view.history;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBuilder;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A handover in words, for its view and for Markdown alike. */
record HandoverText(String title, String coverage, List<Section> sections) {
    private static final Duration SHORTEST_GAP = Duration.ofMinutes(1);
    private static final int GAPS_NAMED = 3;

    /** {@code note} is a last line, which says that there is nothing or that there is more. */
    record Section(String title, List<Line> lines, String note) {}

    record Line(Mark mark, String when, String text, String detail) {
        /** What follows its text. */
        String rest() {
            return Stream.of(detail, when).filter(part -> !part.isEmpty()).collect(Collectors.joining(" · "));
        }
    }

    /** {@code handlings} are those that apply, by the id of their alert. {@code people} follows the open alerts. */
    static HandoverText of(
            Handover handover, Map<String, Handling> handlings, List<Section> people, boolean demo, Texts texts) {
        Span period = handover.period();
        List<Alert> open = handover.alerts().stream()
                .filter(Alert::active)
                .map(alert -> AlertBuilder.builder(alert)
                        .handling(handlings.getOrDefault(alert.id(), Handling.NONE))
                        .build())
                .toList();
        List<Alert> over =
                handover.alerts().stream().filter(alert -> !alert.active()).toList();
        long unlisted = handover.changeCount() - handover.changes().size();
        Instant tasksSince = handover.tasksSince();
        List<Section> sections = new ArrayList<>(List.of(
                section(
                        texts.get("handover.open", open.size()),
                        open.stream().map(alert -> line(alert, texts)),
                        "",
                        texts),
                section(
                        texts.get("handover.resolved", over.size() + handover.earlierAlerts()),
                        over.stream().map(alert -> line(alert, texts)),
                        handover.earlierAlerts() > 0 ? texts.get("handover.earlier", handover.earlierAlerts()) : "",
                        texts),
                section(
                        texts.get("handover.changes", handover.changeCount()),
                        handover.changes().stream().map(event -> line(event, texts)),
                        unlisted > 0 ? texts.get("handover.earlier", unlisted) : "",
                        texts),
                section(
                        texts.get("handover.tasks"),
                        handover.tasks().stream().map(tally -> line(tally, texts)),
                        tasksSince == null ? "" : texts.get("handover.tasksSince", tasksSince),
                        texts)));
        sections.addAll(1, people);
        String title = texts.get(
                "handover.title",
                period.from(),
                period.to(),
                texts.formats().zone().getId());
        return new HandoverText(
                demo ? texts.get("alerts.notice.demo", title) : title,
                coverage(period, handover.observed(), texts),
                sections);
    }

    /** How much of a period was recorded, and the longest times that were not. */
    static String coverage(Span period, List<Span> observed, Texts texts) {
        List<Span> gaps = period.without(observed).stream()
                .filter(gap -> gap.length().compareTo(SHORTEST_GAP) >= 0)
                .toList();
        String share = texts.get("history.covers", gaps.isEmpty() ? 100 : Math.floor(period.percentCovered(observed)));
        String named = gaps.stream()
                .sorted(Comparator.comparing(Span::length).reversed())
                .limit(GAPS_NAMED)
                .sorted(Comparator.comparing(Span::from))
                .map(gap -> texts.get(
                        "handover.span", AlertWords.dated(gap.from(), texts), AlertWords.dated(gap.to(), texts)))
                .collect(Collectors.joining("; "));
        return gaps.isEmpty()
                ? share
                : share + " " + texts.get("handover.gaps", named + (gaps.size() > GAPS_NAMED ? " …" : ""));
    }

    /** The warnings come first, since they say that what follows may not be whole. */
    String markdown(String... warnings) {
        StringBuilder text = new StringBuilder("# " + plain(title) + "\n\n");
        for (String warning : warnings) {
            text.append("> **").append(plain(warning)).append("**\n\n");
        }
        text.append(plain(coverage)).append('\n');
        for (Section section : sections) {
            text.append("\n## ").append(plain(section.title())).append("\n\n");
            for (Line line : section.lines()) {
                text.append("- **").append(plain(line.text())).append("**");
                text.append(line.rest().isEmpty() ? "" : " · " + plain(line.rest()));
                text.append('\n');
            }
            if (!section.note().isEmpty()) {
                text.append(section.lines().isEmpty() ? "" : "\n")
                        .append(plain(section.note()))
                        .append('\n');
            }
        }
        return text.toString();
    }

    static Section section(String title, Stream<Line> lines, String note, Texts texts) {
        List<Line> all = lines.toList();
        return new Section(title, all, all.isEmpty() && note.isEmpty() ? texts.get("handover.none") : note);
    }

    private static Line line(Alert alert, Texts texts) {
        Instant resolved = alert.resolved();
        String detail = Stream.of(
                        texts.word(alert.severity()),
                        AlertWords.explanation(alert, texts),
                        AlertWords.notes(alert, texts))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        return new Line(
                AlertWords.mark(alert),
                resolved == null
                        ? texts.get("handover.since", AlertWords.dated(alert.since(), texts))
                        : texts.get(
                                "handover.lasted",
                                AlertWords.dated(alert.since(), texts),
                                Duration.between(alert.since(), resolved)),
                texts.get(alert.finding().headline()),
                detail);
    }

    private static Line line(Event event, Texts texts) {
        String name = Stream.of(event.participantName(), event.name())
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(" › "));
        return new Line(
                AlertWords.mark(event.severity()),
                AlertWords.dated(event.time(), texts),
                name,
                texts.get(event.message()));
    }

    private static Line line(Handover.Tally tally, Texts texts) {
        return new Line(
                tally.failed() > 0 ? Mark.WARNING : tally.succeeded() > 0 ? Mark.DONE : Mark.UNKNOWN,
                "",
                requireNonNullElse(tally.participant(), texts.get("handover.unplaced")),
                texts.get("handover.tally", tally.succeeded(), tally.failed(), tally.cancelled(), tally.gone()));
    }

    /** Names come from servers, and must not turn into links, pictures or HTML. */
    private static String plain(String text) {
        return Printable.line(text).strip().replaceAll("[\\\\`*_\\[\\]<>~&]", "\\\\$0");
    }
}
