package dev.pcmconsole.app.view.history;

import dev.pcmconsole.app.kit.history.HistoryQuery;
import dev.pcmconsole.app.kit.history.TabbedPage;
import dev.pcmconsole.app.kit.notes.ShiftNotes;
import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Handlings;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.Moments;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The History view: the handover, the notes, the events, what changed and the use of GPUs, each since a chosen time. */
public final class HistoryPage extends TabbedPage {
    private static final List<String> PRESETS = List.of("1h", "8h", "12h", "24h", "7d", "30d");

    private enum Tab {
        HANDOVER,
        NOTES,
        EVENTS,
        CHANGES,
        USAGE
    }

    /** The times are as typed, so that "8h" moves on with the clock. {@code revision} has a new note shown at once. */
    private record Question(Tab tab, String since, String until, Scope scope, long revision) {}

    private final ViewContext context;
    private final Texts texts;
    private final ComboBox<String> since = new ComboBox<>(FXCollections.observableArrayList(PRESETS));
    private final TextField until = new TextField();
    private final HBox sinceBox;
    private final HBox untilBox;
    private final Button addNote;
    private final HBox exports;
    private final VBox notes = Styled.as(new VBox(), "caveats");
    private final List<ShownNode> noteLines = new ArrayList<>();
    private final HandoverPane handover;
    private final HandoverPeople people;
    private final Map<Tab, TablePage<?>> tables = new EnumMap<>(Tab.class);
    private final EventsTable events;
    private final ChangesTable changes;
    private final UsageTable usage;
    private final HistoryQuery<Question, Runnable> enquiry;
    private @Nullable Message unread;

    public HistoryPage(ViewContext context) {
        super(Stream.of("handover.tab", "notes.title", "history.title", "changes.title", "usage.title")
                .map(context.texts()::get)
                .toList());
        this.context = context;
        texts = context.texts();
        handover = new HandoverPane(context, this::problems, since::requestFocus);
        people = new HandoverPeople(context.backend(), texts);
        events = new EventsTable(context.presenter());
        usage = new UsageTable(context.presenter());
        changes = new ChangesTable(context.presenter());
        enquiry = new HistoryQuery<>(context, this::read, this::answered, this::failed);
        since.setEditable(true);
        since.setValue("8h");
        // The combo box's skin would set the editor's text, but only once it is drawn.
        since.getEditor().setText(since.getValue());
        since.getEditor().setId("history-since");
        since.getEditor().textProperty().addListener((property, old, now) -> update());
        until.setId("history-until");
        until.setPromptText(texts.get("history.now"));
        until.textProperty().addListener((property, old, now) -> update());
        addNote = Styled.button(texts.get("notes.add"), () -> new ShiftNotes(context).add(null));
        sinceBox = labelled("history.since", since);
        untilBox = labelled("history.until", until);
        exports = Styled.as(
                new HBox(
                        addNote,
                        Styled.button(texts.get("handover.copy"), handover::copy),
                        Styled.button(texts.get("handover.save"), handover::save)),
                "table-toolbar");
        arrange(List.of(sinceBox, untilBox, Styled.spacer(), exports), notes);
    }

    @Override
    protected View page(int index) {
        Tab tab = Tab.values()[index];
        return tab == Tab.HANDOVER ? handover : table(tab);
    }

    /** Each is made when it is first shown, so that the view opens sooner. */
    private TablePage<?> table(Tab tab) {
        return tables.computeIfAbsent(tab, wanted -> switch (wanted) {
            case NOTES -> new TablePage<>(new NotesTable(context), context);
            case EVENTS -> new TablePage<>(events, context);
            case CHANGES -> new TablePage<>(changes, context);
            case USAGE -> new TablePage<>(usage, context);
            case HANDOVER -> throw new IllegalArgumentException("The handover is no table");
        });
    }

    private void refresh(Tab tab) {
        Optional.ofNullable(tables.get(tab)).ifPresent(TablePage::refresh);
    }

    @Override
    protected void updated(@Nullable ScopedFleet current) {
        Tab tab = Tab.values()[chosen()];
        Styled.show(untilBox, tab == Tab.USAGE || tab == Tab.CHANGES);
        Styled.show(sinceBox, tab != Tab.NOTES);
        Styled.show(addNote, context.backend().moment().isEmpty());
        Styled.show(exports, tab == Tab.HANDOVER);
        if (current != null) {
            enquiry.ask(new Question(
                    tab,
                    since.getEditor().getText(),
                    untilBox.isVisible() ? until.getText() : "",
                    current.scope(),
                    context.backend().notes().revision()));
        }
    }

    /** Runs off the FX thread, and returns what shows the answer. */
    private Runnable read(Past history, Question question) throws HistoryException {
        if (question.tab() == Tab.NOTES) {
            return () -> note(Shown.marked(Mark.UNKNOWN, texts.get("notes.all")));
        }
        Clock clock = context.backend().clock();
        Instant now = clock.instant();
        Optional<Instant> from = Moments.parse(question.since(), clock);
        Optional<Instant> to = question.until().isBlank() ? Optional.of(now) : Moments.parse(question.until(), clock);
        if (from.isEmpty()
                || to.isEmpty()
                || !from.get().isBefore(to.get())
                || from.get().isAfter(now)) {
            return () -> note(Shown.marked(Mark.BAD, texts.get("history.badPeriod")));
        }
        if (question.tab() == Tab.CHANGES) {
            return changes(new Span(from.get(), to.get()), question);
        }
        Span period = question.tab() == Tab.USAGE ? wholeHours(from.get(), to.get(), now) : new Span(from.get(), now);
        String coverage = HandoverText.coverage(period, history.observed(period.from()), texts);
        boolean unscoped = question.tab() == Tab.HANDOVER && !question.scope().equals(Scope.ALL);
        Runnable content = content(history, question, period);
        return () -> {
            content.run();
            note(Shown.marked(Mark.UNKNOWN, unscoped ? texts.get("handover.unscoped") + " " + coverage : coverage));
        };
    }

    /** A start that was not recorded gives way to the first moment after it that was, and the note names that. */
    private Runnable changes(Span period, Question question) throws HistoryException {
        Backend backend = context.backend();
        Instant from = backend.replay()
                .recorded()
                .atOrAfter(period.from())
                .filter(period.to()::isAfter)
                .orElse(period.from());
        changes.read(backend, from, question.until().isBlank() ? null : period.to(), question.scope());
        return () -> {
            refresh(Tab.CHANGES);
            note(
                    from.equals(period.from())
                            ? Shown.text(texts.get("changes.between", from, period.to()))
                            : Shown.marked(
                                    Mark.WARNING, texts.get("changes.laterStart", from, period.to(), period.from())));
        };
    }

    private Runnable content(Past history, Question question, Span period) throws HistoryException {
        if (question.tab() == Tab.HANDOVER) {
            Handover found = history.handover(period);
            HandoverText text = HandoverText.of(
                    found,
                    handlings(history, found),
                    List.of(people.notes(period), people.actions(period)),
                    context.backend().demo(),
                    texts);
            return () -> handover.show(text);
        }
        if (question.tab() == Tab.USAGE) {
            usage.set(history.usage(period));
            return () -> refresh(Tab.USAGE);
        }
        // Tasks are most of the events, and must not crowd out the rest.
        List<Event> newest = history.events(period.from(), question.scope(), true, EventsTable.MOST);
        List<Event> rare = newest.size() < EventsTable.MOST
                ? List.of()
                : history.events(period.from(), question.scope(), false, EventsTable.MOST);
        events.set(Stream.concat(newest.stream(), rare.stream()).distinct().toList());
        return () -> refresh(Tab.EVENTS);
    }

    /** As the Alerts view has them. The stored ones are of the present, and serve for alerts that this console lacks. */
    private Map<String, Handling> handlings(Past history, Handover found) throws HistoryException {
        Backend backend = context.backend();
        Map<String, Handling> stored = backend.moment().isEmpty() ? history.handlings() : Map.of();
        return Stream.of(
                        backend.fleets().latest().alerts(),
                        new Handlings(stored, Map.of())
                                .applyTo(found.alerts(), found.period().to()))
                .flatMap(List::stream)
                .filter(Alert::active)
                .collect(Collectors.toMap(Alert::id, Alert::handling, (shown, other) -> shown));
    }

    /** Use is kept by the hour. */
    private static Span wholeHours(Instant from, Instant to, Instant now) {
        Instant end = to.minusMillis(1).truncatedTo(ChronoUnit.HOURS).plus(Duration.ofHours(1));
        return new Span(from.truncatedTo(ChronoUnit.HOURS), end.isAfter(now) ? now : end);
    }

    private void answered(Runnable show) {
        unread = null;
        show.run();
    }

    private void failed(Message reason) {
        unread = reason;
        refresh(Tab.CHANGES);
        note(Shown.marked(Mark.BAD, texts.get(reason)));
    }

    private List<Message> problems() {
        return Stream.concat(Stream.ofNullable(unread), context.backend().alerts().problems().stream())
                .distinct()
                .toList();
    }

    private void note(Shown first) {
        List<Shown> lines = Stream.concat(
                        Stream.of(first),
                        problems().stream()
                                .filter(problem -> !problem.equals(unread))
                                .map(problem -> Shown.marked(Mark.WARNING, texts.get(problem))))
                .toList();
        Styled.resize(notes, noteLines, lines.size(), () -> new ShownNode(null).wrapping());
        for (int i = 0; i < lines.size(); i++) {
            noteLines.get(i).set(lines.get(i));
        }
    }

    private HBox labelled(String key, Control control) {
        Label label = Styled.rigid(Styled.label(texts.get(key), "muted"));
        label.setLabelFor(control);
        control.setAccessibleText(label.getText());
        Styled.tip(control, texts.get("history.badPeriod"));
        return Styled.as(new HBox(label, Styled.as(control, "moment")), "table-toolbar");
    }
}
