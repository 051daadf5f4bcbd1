package dev.pcmconsole.app.kit.map;

import dev.pcmconsole.model.Row;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a map draws, whatever its size. It is made off the FX thread. */
public final class MapContent {
    /** Shades between the two ends of a metric's scale. */
    public static final int LEVELS = 16;

    public static final MapContent EMPTY = new MapContent("", List.of(), Map.of());

    /** {@code level} is the shade of a cell that shows a value. */
    public record Cell(Row row, CellStyle look, int level, boolean stale) {}

    /** Cells that stay together, such as the cards of a node. The name, and then the note, are written where there is room. */
    public record Block(String name, String note, List<Cell> cells) {}

    /** A participant's heading with its blocks. {@code brief} replaces the figures where they do not fit. */
    public record Section(String name, String figures, String brief, List<Block> blocks) {}

    /** The cells are numbered in the order of the sections, and of the blocks in each. */
    final List<Cell> cells;

    final List<Section> sections;
    final List<Block> blocks;
    final Map<CellStyle, String> legend;

    /** For each section, the number of cells in each of its blocks. */
    final int[][] sizes;

    /** In letters, of which a Chinese character counts as two. */
    final int longestName;

    private final String title;
    private final Map<String, Integer> positions = new HashMap<>();
    private final int[] troubled;
    private final int[] kinds;

    /** The legend has the words for the styles, in the order in which they are explained. */
    public MapContent(String title, List<Section> sections, Map<CellStyle, String> legend) {
        this.title = title;
        this.sections = sections;
        this.legend = legend;
        blocks = sections.stream().flatMap(section -> section.blocks().stream()).toList();
        cells = blocks.stream().flatMap(block -> block.cells().stream()).toList();
        sizes = sections.stream()
                .map(section -> section.blocks().stream()
                        .mapToInt(block -> block.cells().size())
                        .toArray())
                .toArray(int[][]::new);
        longestName = blocks.stream()
                .mapToInt(block -> block.name()
                        .chars()
                        .map(letter -> Character.isIdeographic(letter) ? 2 : 1)
                        .sum())
                .max()
                .orElse(0);
        IntStream.range(0, cells.size())
                .forEach(i -> positions.put(cells.get(i).row().key(), i));
        kinds = cells.stream()
                .mapToInt(cell -> CellPainter.kindOf(cell.look(), cell.level(), cell.stale()))
                .toArray();
        troubled = Stream.of(CellStyle.IDLE, CellStyle.ALARM, CellStyle.FAULT)
                .flatMapToInt(look -> IntStream.range(0, cells.size())
                        .filter(i -> cells.get(i).look() == look))
                .toArray();
    }

    public String title() {
        return title;
    }

    public List<Cell> cells() {
        return cells;
    }

    public int indexOf(@Nullable String key) {
        return positions.getOrDefault(key, -1);
    }

    public Optional<Row> row(@Nullable String key) {
        return Optional.ofNullable(positions.get(key))
                .map(index -> cells.get(index).row());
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
        return longestName == other.longestName && Arrays.deepEquals(sizes, other.sizes);
    }
}
