package dev.pcmconsole.model.gpu;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Participant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Arranges cards by participant and node, with a blank for each card that is counted but not measured. */
public final class CardGroups {
    private static final int BLANKS_TO_A_BLOCK = 8;
    /** A bound on the blanks of one participant, since a server may report any number of cards. */
    private static final int MOST_BLANKS = 20_000;

    /** The cards of one node, in order of index. */
    public record Block(@Nullable String node, List<Gpu> cards, int blanks) {
        public int size() {
            return cards.size() + blanks;
        }
    }

    /** Its participant is null for the cards that belong to none. */
    public record Section(@Nullable Participant participant, List<Block> blocks) {
        public List<Gpu> cards() {
            return blocks.stream().flatMap(block -> block.cards().stream()).toList();
        }

        public int size() {
            return blocks.stream().mapToInt(Block::size).sum();
        }
    }

    private CardGroups() {}

    /**
     * Ask for blanks only if {@code cards} is unfiltered, or the cards that a filter hid would be drawn as unmeasured.
     */
    public static List<Section> of(Fleet fleet, List<Gpu> cards, boolean withBlanks) {
        Map<String, List<Gpu>> cardsOn = cards.stream().collect(Collectors.groupingBy(CardGroups::placeOf));
        Map<String, List<Node>> nodesOn =
                withBlanks ? fleet.nodes().stream().collect(Collectors.groupingBy(CardGroups::placeOf)) : Map.of();
        List<Section> sections = new ArrayList<>();
        for (Participant site : fleet.participants()) {
            List<Gpu> own = cardsOn.getOrDefault(site.key(), List.of());
            long blanks = withBlanks ? requireNonNullElse(site.gpus().total(), 0L) - own.size() : 0;
            sections.add(new Section(site, blocks(own, nodesOn.getOrDefault(site.key(), List.of()), (int)
                    Math.min(blanks, MOST_BLANKS))));
        }
        sections.sort(Comparator.comparing(
                section -> requireNonNull(section.participant()).name(), Names::compare));
        sections.add(new Section(null, blocks(cardsOn.getOrDefault("", List.of()), List.of(), 0)));
        return sections.stream().filter(section -> !section.blocks().isEmpty()).toList();
    }

    private static List<Block> blocks(List<Gpu> cards, List<Node> nodes, int blanks) {
        Map<String, Block> byNode = new TreeMap<>(Names::compare);
        cards.stream()
                .sorted(Comparator.comparing((Gpu card) -> requireNonNullElse(card.index(), Integer.MAX_VALUE))
                        .thenComparing(Gpu::key))
                .collect(Collectors.groupingBy(card -> requireNonNullElse(card.node(), "")))
                .forEach((node, own) -> byNode.put(node, new Block(Names.blankToNull(node), own, 0)));
        int left = blanks;
        for (Node node : nodes) {
            List<Gpu> own =
                    byNode.containsKey(node.name()) ? byNode.get(node.name()).cards() : List.of();
            int lacking = (int) Math.min(left, requireNonNullElse(node.gpus().total(), 0L) - own.size());
            if (lacking > 0) {
                byNode.put(node.name(), new Block(node.name(), own, lacking));
                left -= lacking;
            }
        }
        List<Block> blocks = new ArrayList<>(byNode.values());
        for (; left > 0; left -= BLANKS_TO_A_BLOCK) {
            blocks.add(new Block(null, List.of(), Math.min(left, BLANKS_TO_A_BLOCK)));
        }
        return blocks;
    }

    private static String placeOf(Row row) {
        ParticipantRef place = row.participant();
        return place == null ? "" : place.key();
    }
}
