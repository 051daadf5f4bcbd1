package dev.pcmconsole.model.gpu;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    boolean holdsAll(List<Gpu> cards) {
        return cards.stream().allMatch(card -> positions.containsKey(card.key()));
    }
}
