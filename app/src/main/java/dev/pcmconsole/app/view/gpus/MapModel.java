package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.gpus.CardMap;
import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.table.Rows;
import dev.pcmconsole.app.kit.table.TableWords;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuHolder;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.model.merge.Narrowing;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.FilterException;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The state of the map: its filter, its colours and its chosen cards. It computes in the background. */
final class MapModel {
    /**
     * @param cards those of the map's cards that a source reports, as against those that are only counted
     * @param holders who holds the cards, given only where none is measured
     * @param first the key of the cell to choose at first
     * @param empty why there is no cell, if there is none
     */
    record Picture(
            MapContent content,
            List<Gpu> cards,
            List<GpuHolder> holders,
            @Nullable String first,
            ScopedFleet fleet,
            List<Shown> caveats,
            EmptyState.@Nullable Words empty) {}

    /** The chosen cards in the order of choosing. The last is the one that the keyboard and the detail pane are on. */
    final ObjectProperty<List<String>> chosen = new SimpleObjectProperty<>(List.of());

    final StringProperty filter = new SimpleStringProperty("");
    final StringProperty filterError = new SimpleStringProperty("");
    final ObjectProperty<GpuMetric> metric = new SimpleObjectProperty<>(GpuMetric.LOAD);
    final ObjectProperty<Picture> picture = new SimpleObjectProperty<>();

    private final GpusTable spec;
    private final ViewContext context;
    private final LatestJob<Picture> latest;
    private @Nullable Predicate<Gpu> matches;
    private @Nullable ScopedFleet fleet;

    MapModel(GpusTable spec, ViewContext context) {
        this.spec = spec;
        this.context = context;
        latest = new LatestJob<>(context.background(), picture::set);
        filter.addListener((property, old, text) -> parse(text));
        metric.addListener((property, old, now) -> recompute());
    }

    void show(ScopedFleet next) {
        fleet = next;
        recompute();
    }

    @Nullable
    String lead() {
        return chosen.get().isEmpty() ? null : chosen.get().get(chosen.get().size() - 1);
    }

    void toggle(String key) {
        List<String> next = new ArrayList<>(chosen.get());
        if (!next.remove(key)) {
            next.add(key);
        }
        chosen.set(List.copyOf(next));
    }

    void add(String key) {
        chosen.set(Stream.concat(chosen.get().stream().filter(other -> !other.equals(key)), Stream.of(key))
                .toList());
    }

    /** While the text cannot be understood, the last filter that could stays in force. */
    private void parse(String text) {
        try {
            matches = text.isBlank()
                    ? null
                    : Filter.parse(text, spec.schema(), context.backend().clock());
            filterError.set("");
            recompute();
        } catch (FilterException e) {
            filterError.set(context.texts().get(e.reason()));
        }
    }

    private void recompute() {
        ScopedFleet current = fleet;
        Predicate<Gpu> test = matches;
        GpuMetric colour = metric.get();
        if (current != null) {
            latest.submit(() -> compute(current, test, colour));
        }
    }

    private Picture compute(ScopedFleet current, @Nullable Predicate<Gpu> test, GpuMetric colour) {
        Texts texts = context.texts();
        Fleet scoped = current.scoped();
        String tenant = current.scope().tenant();
        Predicate<Gpu> wanted =
                tenant == null ? test : card -> card.tenants().contains(tenant) && (test == null || test.test(card));
        // A node's counted cards are those that are left after all its measured ones, whichever tenant holds them.
        Fleet sites = tenant == null
                ? scoped
                : Narrowing.apply(current.whole(), new Scope(current.scope().participant(), null));
        MapContent content = CardMap.of(sites, wanted, colour, texts);
        List<Gpu> cards = content.cells().stream()
                .map(MapContent.Cell::row)
                .filter(Gpu.class::isInstance)
                .map(Gpu.class::cast)
                .toList();
        String first = content.cells().stream()
                .min(Comparator.comparingInt(MapModel::urgency))
                .map(cell -> cell.row().key())
                .orElse(null);
        // The map itself shows the cards that are not measured.
        List<Shown> caveats = new ArrayList<>(TableWords.caveats(spec, scoped, texts));
        caveats.removeIf(line -> line.mark() == Mark.UNKNOWN);
        if (cards.size() < content.cells().size()
                && !Coverage.of(scoped, RowKind.NODES).troubled().isEmpty()) {
            caveats.add(Shown.marked(Mark.WARNING, texts.get("holders.incomplete")));
        }
        if (!content.cells().isEmpty()) {
            Set<String> drawn = test == null
                    ? Set.of()
                    : content.cells().stream()
                            .flatMap(cell -> holderKeys(cell.row()))
                            .collect(Collectors.toSet());
            List<GpuHolder> holders = scoped.gpus().isEmpty()
                    ? HoldersTable.inScope(current).stream()
                            .filter(row -> test == null || drawn.contains(row.key()))
                            .toList()
                    : List.of();
            return new Picture(content, cards, holders, first, current, caveats, null);
        }
        Rows<Gpu> none = new Rows<>(
                current,
                0,
                List.of(),
                key -> -1,
                test == null
                        ? 0
                        : CardMap.of(scoped, null, colour, texts).cells().size(),
                Map.of(),
                List.of());
        return new Picture(content, cards, List.of(), null, current, caveats, TableWords.whyEmpty(spec, none, texts));
    }

    static Stream<String> holderKeys(Row cell) {
        return CardMap.cardOf(cell).namedHolders().stream().map(owner -> GpuHolder.keyOf(owner, cell.participant()));
    }

    /** A faulty card comes first, then a hot one, an idle one, and any that is measured. */
    private static int urgency(MapContent.Cell cell) {
        return switch (cell.look()) {
            case FAULT -> 0;
            case ALARM -> 1;
            case IDLE -> 2;
            case VALUE, FREE -> 3;
            case ALLOCATED -> 4;
            default -> 5;
        };
    }
}
