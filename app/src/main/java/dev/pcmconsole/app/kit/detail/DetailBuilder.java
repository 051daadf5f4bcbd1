package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects the lines of a {@link Detail}. Labels are given as keys of the bundle. */
public final class DetailBuilder {
    private static final int LISTED = 8;

    private final Texts texts;
    private final List<Detail.Callout> callouts = new ArrayList<>();
    private final List<Detail.Line> lines = new ArrayList<>();
    private Detail.@Nullable Line heading;
    private Shown status = Shown.NOTHING;

    public DetailBuilder(Texts texts) {
        this.texts = texts;
    }

    public DetailBuilder status(Shown shown) {
        status = shown;
        return this;
    }

    public DetailBuilder callout(String title, String text, String note) {
        callouts.add(new Detail.Callout(title, text, note, false));
        return this;
    }

    /** A box for what a person wrote. */
    public DetailBuilder remark(String title, String text, String note) {
        callouts.add(new Detail.Callout(title, text, note, true));
        return this;
    }

    /** Starts a section, which appears only if a line follows. */
    public DetailBuilder section(String key) {
        return section(key, Shown.NOTHING);
    }

    public DetailBuilder section(String key, Shown note) {
        return section(Shown.text(texts.get(key)), note);
    }

    public DetailBuilder section(Shown title, Shown note) {
        heading = new Detail.Line(Detail.Style.HEADING, title, note);
        return this;
    }

    /** A line that is shown even if its value is unknown. */
    public DetailBuilder fact(String key, Shown value) {
        return add(Detail.Style.FACT, Shown.text(texts.get(key)), value);
    }

    /** A line that only some sources can fill, and that is left out where this one cannot. */
    public DetailBuilder ifKnown(String key, Shown value) {
        return value.unknown() && value.aside().isEmpty() ? this : fact(key, value);
    }

    public DetailBuilder ifKnown(String key, @Nullable String value) {
        return ifKnown(key, Shown.text(value));
    }

    /** One label for several values, a line each. */
    public DetailBuilder facts(String key, List<Shown> values) {
        for (int i = 0; i < Math.min(values.size(), LISTED); i++) {
            add(Detail.Style.FACT, i == 0 ? Shown.text(texts.get(key)) : Shown.NOTHING, values.get(i));
        }
        if (values.size() > LISTED) {
            add(
                    Detail.Style.FACT,
                    Shown.NOTHING,
                    Shown.NOTHING.withAside(texts.get("detail.more", values.size() - LISTED)));
        }
        return this;
    }

    public DetailBuilder item(Shown name, Shown value) {
        return add(Detail.Style.ITEM, name, value);
    }

    /** A fact under a server's own name for it. */
    public DetailBuilder named(String name, Shown value) {
        return add(Detail.Style.FACT, Shown.text(name), value);
    }

    /** The first few of some related rows, with a link to all of them. */
    public <T extends Row> DetailBuilder list(
            String key, RowKind kind, List<T> rows, String filter, Function<T, Shown> value) {
        section(key, Shown.text(texts.get("detail.all", rows.size())).linkedTo(Link.toRows(kind, filter)));
        rows.stream()
                .limit(LISTED)
                .forEach(row -> item(
                        Shown.text(row instanceof Task ? row.label() : row.name())
                                .linkedTo(Link.toRow(kind, row.key())),
                        value.apply(row)));
        return this;
    }

    /** Ends with where the row came from, and how old it is. */
    public Detail build(Row row, ScopedFleet fleet) {
        Formats formats = texts.formats();
        if (row.origins().stream()
                .limit(1)
                .flatMap(origin -> fleet.whole().source(origin.source()).stream())
                .anyMatch(source -> source.state() == SourceState.LOADING)) {
            callouts.add(0, new Detail.Callout(texts.get("table.loading"), texts.get("table.firstRows"), "", false));
        } else if (fleet.freshness().isStale(row)) {
            Instant asOf = fleet.freshness().asOf(row);
            String text = asOf == null
                    ? texts.get("detail.stale.undated")
                    : texts.get("detail.stale.dated", formats.time(asOf), formats.ago(asOf));
            callouts.add(0, new Detail.Callout(texts.get("detail.stale"), text, "", false));
        }
        section("detail.sources");
        row.origins().stream()
                .limit(LISTED)
                .flatMap(origin -> fleet.whole().source(origin.source()).stream())
                .forEach(source -> item(
                        Shown.text(source.name()).withAside(source.type()),
                        Shown.marked(
                                        Mark.of(source.state()),
                                        source.state() == SourceState.OK
                                                ? formats.ago(source.lastGood())
                                                : texts.word(source.state()))
                                .naming(source.state() == SourceState.OK ? source.lastGood() : null)));
        return new Detail(row.name(), status, List.copyOf(callouts), List.copyOf(lines));
    }

    private DetailBuilder add(Detail.Style style, Shown label, Shown value) {
        if (heading != null) {
            lines.add(heading);
            heading = null;
        }
        lines.add(new Detail.Line(style, label, value));
        return this;
    }
}
