package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.backend.Records;
import dev.pcmconsole.services.engine.RecordReader;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A row's full record as its sources hold it. It is fetched only when looked at, and says when. */
public final class RecordTab implements DetailTab {
    private static final int LONGEST_VALUE = 4000;

    private final ViewContext context;
    private final Records records;
    private final RowKind kind;
    private final LineList lines;
    private final Node node;
    private @Nullable Row wanted;
    private @Nullable String fetchedKey;
    private boolean fetching;

    public RecordTab(RowKind kind, ViewContext context) {
        this.kind = kind;
        this.context = context;
        records = context.backend().records();
        lines = Styled.as(new LineList(context), "record");
        Hyperlink again = new Hyperlink(context.texts().get("detail.record.again"));
        again.setOnAction(event -> fetch());
        node = Styled.scrolling(Styled.as(new VBox(lines, again), "gapped"));
    }

    @Override
    public String label() {
        return context.texts().get("detail.record");
    }

    @Override
    public Optional<String> key() {
        return Optional.of("Y");
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public boolean offers(Row row) {
        return records.hasRecords(kind, row);
    }

    @Override
    public void show(Row row, ScopedFleet fleet) {
        wanted = row;
        if (!row.key().equals(fetchedKey)) {
            fetch();
        }
    }

    /** One call at a time, so that holding an arrow key does not ask for every row that it passes. */
    private void fetch() {
        Row row = wanted;
        fetchedKey = null;
        lines.show(List.of(item(Shown.marked(Mark.WAITING, context.texts().get("detail.record.loading")))));
        if (fetching || row == null) {
            return;
        }
        fetching = true;
        context.background().call(() -> linesOf(records.records(kind, row)), result -> {
            fetching = false;
            if (wanted != null && wanted.key().equals(row.key())) {
                fetchedKey = row.key();
                lines.show(result);
            } else {
                fetch();
            }
        });
    }

    private List<Detail.Line> linesOf(List<RecordReader.Result> results) {
        Texts texts = context.texts();
        Shown when = Shown.NOTHING.withAside(texts.get(
                "detail.record.read",
                texts.formats().timeOfDay(context.backend().clock().instant(), true)));
        List<Detail.Line> all = new ArrayList<>();
        for (RecordReader.Result result : results) {
            all.add(new Detail.Line(Detail.Style.HEADING, Shown.text(result.source()), when));
            Message failure = result.failure();
            if (failure != null) {
                all.add(item(Shown.marked(Mark.BAD, texts.get(failure))));
            }
            result.facts()
                    .forEach(fact -> all.add(new Detail.Line(
                            Detail.Style.FACT, Shown.text(fact.name()), Shown.code(cut(fact.value())))));
        }
        return all;
    }

    private static String cut(String value) {
        return value.length() <= LONGEST_VALUE ? value : value.substring(0, LONGEST_VALUE) + " …";
    }

    private static Detail.Line item(Shown text) {
        return new Detail.Line(Detail.Style.ITEM, text, Shown.NOTHING);
    }
}
