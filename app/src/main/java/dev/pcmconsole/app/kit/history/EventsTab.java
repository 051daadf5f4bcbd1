package dev.pcmconsole.app.kit.history;

import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.detail.LineList;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.gpu.CountedGpu;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;

/** What the history holds of one row. */
public final class EventsTab implements DetailTab {
    /** Equal by the row's key, so that a refreshed row does not count as a new query. */
    private record About(Row row) {
        @Override
        public boolean equals(Object other) {
            return other instanceof About about && row.key().equals(about.row.key());
        }

        @Override
        public int hashCode() {
            return row.key().hashCode();
        }
    }

    private final Texts texts;
    private final LineList lines;
    private final ScrollPane scroll;
    private final HistoryQuery<About, List<Detail.Line>> enquiry;
    private volatile List<Event> listed = List.of();
    private String shown = "";

    public EventsTab(RowKind kind, ViewContext context) {
        texts = context.texts();
        lines = Styled.as(new LineList(context, link -> showMoment(link, context)), "events");
        scroll = lines.scrolledBy(Styled.scrolling(lines));
        enquiry = new HistoryQuery<>(
                context,
                (history, about) -> linesOf(history.eventsOf(kind, about.row()), about.row(), history.skipped()),
                lines::show,
                reason -> lines.show(List.of(item(Shown.marked(Mark.BAD, texts.get(reason))))));
    }

    @Override
    public String label() {
        return texts.get("history.title");
    }

    @Override
    public boolean offers(Row row) {
        return !(row instanceof CountedGpu);
    }

    @Override
    public Node node() {
        return scroll;
    }

    @Override
    public void show(Row row, ScopedFleet fleet) {
        if (!row.key().equals(shown)) {
            shown = row.key();
            lines.show(List.of());
        }
        enquiry.ask(new About(row));
    }

    /** A time's link has the key of its event. */
    private void showMoment(Link link, ViewContext context) {
        listed.stream()
                .filter(event -> event.key().equals(link.key()))
                .findFirst()
                .ifPresent(context.moments());
    }

    private List<Detail.Line> linesOf(List<Event> events, Row row, Optional<Message> skipped) {
        listed = events;
        List<Detail.Line> all = new ArrayList<>();
        for (Event event : events) {
            String words = event.kind() == RowKind.ALERTS || event.rowKey().equals(row.key())
                    ? texts.get(event.message())
                    : texts.get("alerts.line", event.name(), event.message());
            all.add(new Detail.Line(
                    Detail.Style.FACT,
                    Shown.text(texts.formats().time(event.time())).linkedTo(Link.toRow(event.kind(), event.key())),
                    event.severity() == Severity.INFO
                            ? Shown.text(words)
                            : Shown.marked(AlertWords.mark(event.severity()), words)));
        }
        all.add(new Detail.Line(
                Detail.Style.ITEM,
                Shown.text(events.isEmpty() ? texts.get("history.noneOfRow") : texts.get("replay.clickTime")),
                Shown.NOTHING));
        skipped.ifPresent(note -> all.add(item(Shown.marked(Mark.WARNING, texts.get(note)))));
        return all;
    }

    private static Detail.Line item(Shown text) {
        return new Detail.Line(Detail.Style.ITEM, text, Shown.NOTHING);
    }
}
