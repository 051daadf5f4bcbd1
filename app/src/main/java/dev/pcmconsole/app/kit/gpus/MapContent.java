package dev.pcmconsole.app.kit.gpus;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.CardGroups;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the map draws, whatever its size. It is made off the FX thread. */
public final class MapContent {
    /** Shades between the two ends of a metric's scale. */
    static final int LEVELS = 16;

    private static final double COLDEST = 25;

    /** A cell with no card stands for one that is counted but not measured. */
    public record Cell(
            @Nullable Gpu card, String site, @Nullable String node, CellStyle look, int level, boolean stale) {}

    /**
     * A participant's heading. The cells are numbered in the order of the headings, and of the blocks under each.
     * {@code brief} replaces the figures where they do not fit.
     */
    record Heading(String name, String figures, String brief, List<Integer> blocks) {}

    public final List<Cell> cells = new ArrayList<>();
    final List<Heading> headings = new ArrayList<>();
    final GpuMetric metric;
    final boolean marksHot;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Freshness freshness;
    private final Texts texts;
    private final double greatest;
    private int nodes;
    private int blanks;
    private int[] troubled = {};
    private int[] kinds = {};
    private @Nullable String first;

    private MapContent(Fleet fleet, GpuMetric metric, boolean marksHot, Texts texts) {
        this.marksHot = marksHot;
        this.metric = metric;
        this.texts = texts;
        freshness = Freshness.of(fleet);
        greatest = fleet.gpus().stream()
                .map(metric::of)
                .filter(Objects::nonNull)
                .mapToDouble(Number::doubleValue)
                .max()
                .orElse(0);
    }

    /** Every card of the fleet, with those that are only counted. */
    public static MapContent of(Fleet fleet, GpuMetric metric, Texts texts) {
        return of(fleet, fleet.gpus(), true, metric, texts);
    }

    /**
     * {@code whole} means that no filter was applied, so any further cards that a participant counts are drawn as
     * unmeasured.
     */
    public static MapContent of(Fleet fleet, List<Gpu> cards, boolean whole, GpuMetric metric, Texts texts) {
        MapContent content = new MapContent(fleet, metric, metric == GpuMetric.TEMPERATURE, texts);
        CardGroups.of(fleet, cards, whole).forEach(section -> content.add(section, whole));
        return content.indexed();
    }

    /** Nobody changes a wall's colours or scrolls it, so it shows load and hot cards together, in the order given. */
    public static MapContent forWall(Fleet fleet, boolean whole, Comparator<Participant> order, Texts texts) {
        MapContent content = new MapContent(fleet, GpuMetric.LOAD, true, texts);
        CardGroups.of(fleet, fleet.gpus(), whole).stream()
                .sorted(Comparator.comparing(CardGroups.Section::participant, Comparator.nullsLast(order)))
                .forEach(section -> content.add(section, whole));
        return content.indexed();
    }

    public String title() {
        return texts.get(
                "gpus.map.title", Message.of("gpus.map.cards", cells.size()), Message.of("gpus.map.nodes", nodes));
    }

    /** Explains why the map has more cells than the table has rows. */
    public String remark() {
        return blanks == 0 ? "" : texts.get("gpus.map.unmeasured", blanks);
    }

    /** See {@link CellPainter#kindOf}. Kept apart from the cells, so that painting reads one array. */
    int kindOf(int cell) {
        return kinds[cell];
    }

    /** The cells that need attention, the worst last. */
    IntStream troubled() {
        return Arrays.stream(troubled);
    }

    boolean hasShapeOf(MapContent other) {
        return headings.size() == other.headings.size()
                && IntStream.range(0, headings.size())
                        .allMatch(i -> headings.get(i)
                                .blocks()
                                .equals(other.headings.get(i).blocks()));
    }

    /** The two ends of the colours. */
    String scale() {
        Formats formats = texts.formats();
        return switch (metric) {
            case LOAD, MEMORY -> "0–100 %";
            case TEMPERATURE -> formats.number(COLDEST) + "–" + formats.quantity(Gpu.HOT_CELSIUS, Unit.CELSIUS);
            case POWER, PCIE -> "0–" + formats.quantity(greatest, metric.unit());
        };
    }

    public int indexOf(@Nullable String key) {
        return positions.getOrDefault(key, -1);
    }

    @Nullable
    public Gpu card(@Nullable String key) {
        int index = indexOf(key);
        return index < 0 ? null : cells.get(index).card();
    }

    public List<Gpu> cards() {
        return cells.stream().map(Cell::card).filter(Objects::nonNull).toList();
    }

    private MapContent indexed() {
        first = cards().stream()
                .min(Comparator.comparing((Gpu card) -> card.faults().isEmpty())
                        .thenComparing(card -> !card.hot())
                        .thenComparing(card -> card.idleSince() == null))
                .map(Gpu::key)
                .orElse(null);
        kinds = cells.stream()
                .mapToInt(cell -> CellPainter.kindOf(cell.look(), cell.level(), cell.stale()))
                .toArray();
        troubled = Stream.of(CellStyle.IDLE, CellStyle.HOT, CellStyle.FAULT)
                .flatMapToInt(look -> IntStream.range(0, cells.size())
                        .filter(i -> cells.get(i).look() == look))
                .toArray();
        return this;
    }

    private void add(CardGroups.Section section, boolean whole) {
        Participant site = section.participant();
        String name = Printable.line(site == null ? texts.get("gpus.unassigned") : site.name());
        for (CardGroups.Block block : section.blocks()) {
            blanks += block.blanks();
            nodes += block.node() == null ? 0 : 1;
            for (Gpu card : block.cards()) {
                double share = share(card);
                int level = (int) Math.max(0, Math.min(LEVELS - 1, share * LEVELS));
                positions.put(card.key(), cells.size());
                cells.add(new Cell(
                        card,
                        name,
                        block.node(),
                        CellStyle.of(card, marksHot, !Double.isNaN(share)),
                        level,
                        freshness.isStale(card)));
            }
            cells.addAll(Collections.nCopies(
                    block.blanks(), new Cell(null, name, block.node(), CellStyle.NO_DATA, 0, false)));
        }
        Double load = Gpu.meanLoad(section.cards().stream()
                .filter(card -> !freshness.isStale(card))
                .toList());
        headings.add(new Heading(
                name,
                figures(section, whole && site != null ? site.gpus() : Pool.UNKNOWN, load),
                load == null ? texts.get("gpus.map.noData") : texts.formats().quantity(load, Unit.PERCENT),
                section.blocks().stream().map(CardGroups.Block::size).toList()));
    }

    private String figures(CardGroups.Section section, Pool pool, @Nullable Double load) {
        Long used = pool.used();
        Long total = pool.total();
        String count = used == null || total == null
                ? texts.get("gpus.map.cards", section.size())
                : texts.get("gpus.map.allocated", used, total);
        if (load != null) {
            return count + " · " + texts.get("gpus.map.load", texts.formats().quantity(load, Unit.PERCENT));
        }
        return count + " · "
                + section.cards().stream()
                        .map(Gpu::measuredAt)
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .map(last ->
                                texts.get("gpus.map.noDataFor", texts.formats().age(last)))
                        .orElse(texts.get("gpus.map.noData"));
    }

    /** Where the card's value lies on the scale, or NaN. */
    private double share(Gpu card) {
        Number value = metric.of(card);
        Long memory = card.memoryTotalBytes();
        if (value == null) {
            return Double.NaN;
        }
        return switch (metric) {
            case LOAD -> value.doubleValue() / 100;
            case MEMORY -> memory == null ? Double.NaN : value.doubleValue() / (double) memory;
            case TEMPERATURE -> (value.doubleValue() - COLDEST) / (Gpu.HOT_CELSIUS - COLDEST);
            case POWER, PCIE -> value.doubleValue() / Math.max(1, greatest);
        };
    }

    /** A faulty card, else a hot one, else an idle one, else the first. */
    @Nullable
    public String firstToLookAt() {
        return first;
    }
}
