package dev.pcmconsole.app.kit.archive;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.detail.LineList;
import dev.pcmconsole.app.kit.ui.AskedMoment;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A tab whose lines come from the archive. It asks only while it is looked at, and one question at a time. */
public abstract class ArchiveTab implements DetailTab {
    protected final ViewContext context;
    protected final Texts texts;
    private final AskedMoment moment;
    private final LineList lines;
    private final Node node;
    private volatile @Nullable Row wanted;
    private boolean fetching;

    protected ArchiveTab(ViewContext context) {
        this.context = context;
        texts = context.texts();
        moment = new AskedMoment(context.backend());
        lines = new LineList(context);
        Hyperlink again = new Hyperlink(texts.get("detail.record.again"));
        again.setOnAction(event -> fetch());
        node = lines.scrolledBy(Styled.scrolling(Styled.as(new VBox(lines, again), "gapped")));
    }

    /** Runs off the FX thread. */
    protected abstract List<Detail.Line> read(Row row, BooleanSupplier stillWanted) throws SourceException;

    @Override
    public final Node node() {
        return node;
    }

    @Override
    public final void show(Row row, ScopedFleet fleet) {
        boolean anew = !isWanted(row) || moment.jumped();
        wanted = row;
        if (anew) {
            fetch();
        } else if (moment.changed()) {
            send();
        }
    }

    @Override
    public final void hide() {
        wanted = null;
    }

    /** The fleet may not have the task, so the link also names the job for the Tasks view to look up. */
    public static Link linkTo(Task task) {
        return new Link(
                RowKind.TASKS, task.key(), Filter.term(WorkSchemas.JOB, requireNonNullElse(task.arrayId(), task.id())));
    }

    protected static Detail.Line item(Shown text) {
        return new Detail.Line(Detail.Style.ITEM, text, Shown.NOTHING);
    }

    protected final List<Detail.Line> caveats(Archive.Retrieved<?> result) {
        return ArchiveBar.lines(result, texts).stream().map(ArchiveTab::item).toList();
    }

    private boolean isWanted(Row row) {
        Row now = wanted;
        return now != null && now.key().equals(row.key());
    }

    private void fetch() {
        lines.show(List.of(item(Shown.marked(Mark.WAITING, texts.get("detail.record.loading")))));
        send();
    }

    private void send() {
        Row row = wanted;
        if (fetching || row == null) {
            return;
        }
        fetching = true;
        moment.mark();
        Consumer<List<Detail.Line>> arrived = result -> {
            fetching = false;
            if (isWanted(row) && !moment.jumped()) {
                lines.show(result);
                if (moment.changed()) {
                    send();
                }
            } else {
                fetch();
            }
        };
        context.background()
                .ask(
                        () -> read(row, () -> isWanted(row)),
                        arrived,
                        reason -> arrived.accept(List.of(item(Shown.marked(Mark.BAD, texts.get(reason))))));
    }
}
