package dev.pcmconsole.model.gpu;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the cards of a frame. Frames share one index for as long as the cards stay the same. */
public final class CardIndex {
    private final Map<String, Integer> positions = new HashMap<>();

    public CardIndex(Collection<String> cardKeys) {
        cardKeys.forEach(key -> positions.putIfAbsent(key, positions.size()));
    }

    public int size() {
        return positions.size();
    }

    /** The card's position, or -1. */
    public int of(String cardKey) {
        return positions.getOrDefault(cardKey, -1);
    }

    /** In the order of their positions. */
    public List<String> keys() {
        String[] keys = new String[positions.size()];
        positions.forEach((key, position) -> keys[position] = key);
        return List.of(keys);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CardIndex index && positions.equals(index.positions);
    }

    @Override
    public int hashCode() {
        return positions.hashCode();
    }

    boolean holdsAll(List<Gpu> cards) {
        return cards.stream().allMatch(card -> positions.containsKey(card.key()));
    }
}
