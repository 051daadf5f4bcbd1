package dev.pcmconsole.app.view.history;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.notes.ShiftNotes;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.view.history.HandoverText.Line;
import dev.pcmconsole.app.view.history.HandoverText.Section;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.services.action.AuditEntry;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Notes;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections of a handover about what people wrote and did. It blocks, and is for one thread at a time. */
final class HandoverPeople {
    private static final int TARGETS_NAMED = 10;

    /** Writes that agree in all of this were one batch, or can be told as one. */
    private record Batch(
            Instant minute,
            String user,
            String title,
            @Nullable String participant,
            Outcome outcome) {}

    private final Backend backend;
    private final Texts texts;
    private AuditLog.@Nullable Content audit;
    private long auditRevision;

    HandoverPeople(Backend backend, Texts texts) {
        this.backend = backend;
        this.texts = texts;
    }

    /** Those of the period, and older ones that are still pinned to a participant, node or tenant. */
    Section notes(Span period) {
        Notes notes = backend.notes();
        List<Note> listed = notes.standing().stream()
                .filter(note -> note.lasts() || !note.time().isBefore(period.from()))
                .toList();
        return HandoverText.section(
                texts.get("handover.notes", listed.size()),
                listed.stream().map(this::line),
                words(notes.problems().stream()),
                texts);
    }

    Section actions(Span period) {
        AuditLog.Content log = audit();
        Instant end = backend.moment().orElse(Instant.MAX);
        Map<String, List<AuditEntry>> attempts = log.entries().stream()
                .filter(entry ->
                        entry.instant().filter(time -> !time.isAfter(end)).isPresent())
                .collect(Collectors.groupingBy(AuditEntry::attempt, LinkedHashMap::new, Collectors.toList()));
        Map<Batch, List<String>> batches = new LinkedHashMap<>();
        for (List<AuditEntry> entries : attempts.values()) {
            AuditEntry first = entries.get(0);
            Instant time = first.instant().orElseThrow();
            if (!time.isBefore(period.from())) {
                Outcome outcome =
                        requireNonNullElse(entries.get(entries.size() - 1).outcome(), Outcome.UNKNOWN);
                Batch batch = new Batch(
                        time.truncatedTo(ChronoUnit.MINUTES),
                        first.user(),
                        first.title(),
                        first.participant(),
                        outcome);
                batches.computeIfAbsent(batch, unseen -> new ArrayList<>()).add(first.target());
            }
        }
        return HandoverText.section(
                texts.get(
                        "handover.actions",
                        batches.values().stream().mapToInt(List::size).sum()),
                batches.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(
                                Comparator.comparing(Batch::minute).reversed()))
                        .map(batch -> line(batch.getKey(), batch.getValue())),
                words(gaps(log, period)),
                texts);
    }

    private AuditLog.Content audit() {
        long revision = backend.actions().auditRevision();
        if (audit == null || revision != auditRevision || audit.failure() != null) {
            audit = backend.actions().audit();
            auditRevision = revision;
        }
        return audit;
    }

    private Stream<Message> gaps(AuditLog.Content log, Span period) {
        boolean reachesBack = log.entries().stream()
                .flatMap(entry -> entry.instant().stream())
                .anyMatch(period.from()::isAfter);
        return Stream.of(
                        log.failure(),
                        log.unreadable() > 0
                                ? Message.of(
                                        "audit.unreadable",
                                        log.unreadable(),
                                        backend.actions().auditPlace())
                                : null,
                        log.hasOlderFiles() && !reachesBack ? Message.of("incident.olderAudit") : null)
                .filter(Objects::nonNull);
    }

    private Line line(Note note) {
        Note.Pin pin = note.pin();
        return new Line(
                Mark.UNKNOWN,
                AlertWords.dated(note.time(), texts),
                note.text(),
                pin == null ? note.author() : texts.get("handover.noteOn", note.author(), ShiftNotes.subject(pin)));
    }

    private Line line(Batch batch, List<String> targets) {
        String named = targets.stream().limit(TARGETS_NAMED).collect(Collectors.joining(", "))
                + (targets.size() > TARGETS_NAMED
                        ? " " + texts.get("detail.more", targets.size() - TARGETS_NAMED)
                        : "");
        return new Line(
                ActionSheets.markOf(batch.outcome()),
                AlertWords.dated(batch.minute(), texts),
                texts.get("alerts.line", batch.user(), batch.title()),
                Stream.of(texts.word(batch.outcome()), batch.participant(), named)
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(" · ")));
    }

    private String words(Stream<Message> messages) {
        return messages.map(texts::get).collect(Collectors.joining(" "));
    }
}
