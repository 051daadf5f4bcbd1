package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.engine.RecordReader;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lines about a row that its sources must be asked for, such as its full record. They are fetched only when looked at. */
public final class RecordTab implements DetailTab {
    private static final int LONGEST_VALUE = 4000;

    private final ViewContext context;
    private final Content content;
    private final LineList lines;
    private final Node node;
    private @Nullable Row wanted;
    private @Nullable String fetchedKey;
    private boolean fetching;

    /** {@code read} blocks, and is called off the FX thread. */
    public record Content(String label, String key, Predicate<Row> offers, Function<Row, List<Detail.Line>> read) {}

    /** The full record. */
    public RecordTab(RowKind kind, ViewContext context) {
        this(
                new Content(
                        context.texts().get("detail.record"),
                        "Y",
                        row -> context.backend().records().hasRecords(kind, row),
                        row -> linesOf(context.backend().records().records(kind, row), context)),
                context);
        lines.getStyleClass().add("record");
    }

    public RecordTab(Content content, ViewContext context) {
        this.content = content;
        this.context = context;
        lines = new LineList(context);
        Hyperlink again = new Hyperlink(context.texts().get("detail.record.again"));
        again.setOnAction(event -> fetch());
        node = lines.scrolledBy(Styled.scrolling(Styled.as(new VBox(lines, again), "gapped")));
    }

    /** Says that this was read now. */
    public static Shown readNow(ViewContext context) {
        Texts texts = context.texts();
        return Shown.NOTHING.withAside(texts.get(
                "detail.record.read",
                texts.formats().timeOfDay(context.backend().clock().instant(), true)));
    }

    @Override
    public String label() {
        return content.label();
    }

    @Override
    public Optional<String> key() {
        return Optional.of(content.key());
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public boolean offers(Row row) {
        return content.offers().test(row);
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
        context.background().call(() -> content.read().apply(row), result -> {
            fetching = false;
            if (wanted != null && wanted.key().equals(row.key())) {
                fetchedKey = row.key();
                lines.show(result);
            } else {
                fetch();
            }
        });
    }

    private static List<Detail.Line> linesOf(List<RecordReader.Result> results, ViewContext context) {
        Texts texts = context.texts();
        Shown when = readNow(context);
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

    public static Detail.Line item(Shown text) {
        return new Detail.Line(Detail.Style.ITEM, text, Shown.NOTHING);
    }
}
