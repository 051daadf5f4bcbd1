package dev.pcmconsole.app.kit.gpus;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.map.CellStyle;
import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.CardGroups;
import dev.pcmconsole.model.gpu.CountedGpu;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuAllocations;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the map of cards, by participant and node. A cell's row is a {@link Gpu}, or a {@link CountedGpu} for a card that
 * only its scheduler knows of. Call it off the FX thread.
 */
public final class CardMap {
    private static final double COLDEST = 25;

    private final @Nullable Predicate<Gpu> filter;
    private final GpuMetric metric;
    private final Texts texts;
    private final Freshness freshness;
    private final GpuAllocations allocations;
    private final Set<String> alertedHot;
    private final double greatest;

    private CardMap(Fleet fleet, @Nullable Predicate<Gpu> filter, GpuMetric metric, Texts texts) {

        this.filter = filter;
        this.metric = metric;
        this.texts = texts;
        freshness = Freshness.of(fleet);
        allocations = new GpuAllocations(fleet);
        alertedHot = fleet.alerts().stream()
                .filter(alert -> alert.active()
                        && alert.goodSince() == null
                        && alert.finding().rule() == AlertRule.GPU_HOT)
                .flatMap(alert -> alert.finding().members().stream())
                .collect(Collectors.toSet());
        greatest = fleet.gpus().stream()
                .map(metric::of)
                .filter(Objects::nonNull)
                .mapToDouble(Number::doubleValue)
                .max()
                .orElse(0);
    }

    /** The cards that a filter leaves, or with none every card. The fleet must not be narrowed to a tenant. */
    public static MapContent of(Fleet fleet, @Nullable Predicate<Gpu> filter, GpuMetric metric, Texts texts) {
        return new CardMap(fleet, filter, metric, texts).content(CardGroups.of(fleet, fleet.gpus(), true).stream());
    }

    /** Load, in the order given. Without {@code whole} the fleet is one tenant's, and the cards of others are left out. */
    public static MapContent forWall(Fleet fleet, boolean whole, Comparator<Participant> order, Texts texts) {
        return new CardMap(fleet, whole ? null : card -> true, GpuMetric.LOAD, texts)
                .content(CardGroups.of(fleet, fleet.gpus(), whole).stream()
                        .sorted(Comparator.comparing(CardGroups.Section::participant, Comparator.nullsLast(order))));
    }

    /** The card of a cell's row. */
    public static Gpu cardOf(Row row) {
        return row instanceof CountedGpu counted ? counted.card() : (Gpu) row;
    }

    private MapContent content(Stream<CardGroups.Section> groups) {
        List<MapContent.Section> sections = groups.map(this::section)
                .filter(section -> !section.blocks().isEmpty())
                .toList();
        List<MapContent.Block> blocks =
                sections.stream().flatMap(section -> section.blocks().stream()).toList();
        Map<CellStyle, String> legend = new EnumMap<>(CellStyle.class);
        blocks.forEach(block -> block.cells().forEach(cell -> legend.computeIfAbsent(cell.look(), this::word)));
        int cards = blocks.stream().mapToInt(block -> block.cells().size()).sum();
        long nodes = blocks.stream().filter(block -> !block.name().isEmpty()).count();
        return new MapContent(
                nodes == 0
                        ? texts.get("gpus.map.cards", cards)
                        : texts.get(
                                "gpus.map.title",
                                Message.of("gpus.map.cards", cards),
                                Message.of("gpus.map.nodes", nodes)),
                sections,
                legend);
    }

    private MapContent.Section section(CardGroups.Section group) {
        Participant site = group.participant();
        List<List<CountedGpu>> blanks = allocations.blanksOf(group);
        List<MapContent.Block> blocks = new ArrayList<>();
        List<Gpu> shown = new ArrayList<>();
        for (int i = 0; i < blanks.size(); i++) {
            CardGroups.Block block = group.blocks().get(i);
            List<MapContent.Cell> cells = Stream.concat(
                            block.cards().stream().map(this::cell),
                            blanks.get(i).stream().map(this::cell))
                    .filter(cell -> filter == null || filter.test(cardOf(cell.row())))
                    .toList();
            List<Gpu> cards = cells.stream().map(cell -> cardOf(cell.row())).toList();
            if (!cells.isEmpty()) {
                blocks.add(new MapContent.Block(requireNonNullElse(block.node(), ""), holders(cards), cells));
                shown.addAll(cards);
            }
        }
        Double load = Gpu.meanLoad(
                shown.stream().filter(card -> !freshness.isStale(card)).toList());
        Pool pool = filter == null && site != null ? site.gpus() : Pool.UNKNOWN;
        Long used = pool.used();
        Long total = pool.total();
        String count = used == null || total == null
                ? texts.get("gpus.map.cards", shown.size())
                : texts.get("gpus.map.allocated", used, total);
        String percent = texts.formats().quantity(load, Unit.PERCENT);
        return new MapContent.Section(
                site == null ? texts.get("gpus.unassigned") : site.name(),
                count + " · " + (load == null ? whyNoLoad(shown) : texts.get("gpus.map.load", percent)),
                load == null ? texts.get("gpus.map.noData") : percent,
                blocks);
    }

    private String whyNoLoad(List<Gpu> cards) {
        return cards.stream()
                .map(Gpu::measuredAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .map(last -> texts.get("gpus.map.noDataFor", texts.formats().age(last)))
                .orElse(texts.get("gpus.map.notMeasured"));
    }

    /** Who holds a node's cards, as in "alice ×2, bob": the user where that is known, else the job. */
    private String holders(List<Gpu> cards) {
        return cards.stream()
                .flatMap(card -> card.namedHolders().stream()
                        .filter(owner -> !owner.equals(GpuOwner.UNNAMED))
                        .map(owner -> owner.inferred()
                                ? owner.id()
                                : requireNonNullElse(allocations.userOf(owner), owner.name()))
                        .distinct())
                .collect(Collectors.groupingBy(name -> name, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(held -> held.getValue() == 1 ? held.getKey() : held.getKey() + " ×" + held.getValue())
                .collect(Collectors.joining(", "));
    }

    private MapContent.Cell cell(Gpu card) {
        double share = share(card);
        boolean hot = card.hot() || (card.temperatureC() != null && alertedHot.contains(card.key()));
        CellStyle look = switch (card.state()) {
            case FAULT -> CellStyle.FAULT;
            case IDLE -> CellStyle.IDLE;
            case FREE -> CellStyle.FREE;
            case BUSY, NO_DATA -> Double.isNaN(share) ? CellStyle.NO_DATA : CellStyle.VALUE;
        };
        int level = (int) Math.max(0, Math.min(MapContent.LEVELS - 1, share * MapContent.LEVELS));
        return new MapContent.Cell(
                card, hot && look != CellStyle.FAULT ? CellStyle.ALARM : look, level, freshness.isStale(card));
    }

    private MapContent.Cell cell(CountedGpu card) {
        CellStyle look = switch (card.allocation()) {
            case ALLOCATED -> CellStyle.ALLOCATED;
            case UNALLOCATED -> CellStyle.UNALLOCATED;
            case UNAVAILABLE -> CellStyle.UNAVAILABLE;
            case UNHEALTHY -> CellStyle.FAULT;
            case UNKNOWN -> CellStyle.NO_DATA;
        };
        return new MapContent.Cell(card, look, 0, freshness.isStale(card));
    }

    private String word(CellStyle look) {
        return switch (look) {
            case VALUE -> scale();
            case ALARM -> texts.get("gpus.map.hot");
            case FREE -> texts.get("gpus.map.free");
            case IDLE -> texts.get("gpus.map.idle");
            case FAULT -> texts.get("gpus.map.fault");
            case ALLOCATED -> texts.get("gpus.map.given");
            case UNALLOCATED -> texts.get("gpus.map.notGiven");
            case UNAVAILABLE -> texts.get("gpus.map.unavailable");
            default -> texts.get("gpus.map.noData");
        };
    }

    /** The two ends of the colours. */
    private String scale() {
        Formats formats = texts.formats();
        return switch (metric) {
            case LOAD, MEMORY -> "0–100 %";
            case TEMPERATURE -> formats.number(COLDEST) + "–" + formats.quantity(Gpu.HOT_CELSIUS, Unit.CELSIUS);
            case POWER, PCIE -> "0–" + formats.quantity(greatest, metric.unit());
        };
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
}
