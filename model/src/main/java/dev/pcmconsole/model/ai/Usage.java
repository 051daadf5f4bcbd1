package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.Pool;
import org.jspecify.annotations.Nullable;

/**
 * How much a cluster has of one resource. A rate or a balance has only a total.
 *
 * @param type the coordinator's word, such as {@code GPU}, {@code NPU} or {@code MEMORY}
 * @param name the model, or empty
 */
public record Usage(
        String type,
        String name,
        @Nullable Amount total,
        @Nullable Amount available) {
    public enum Kind {
        CARD,
        CPU,
        MEMORY,
        STORAGE,
        RATE,
        BALANCE,
        OTHER
    }

    public Kind kind() {
        String word = Names.lower(type);
        return switch (word) {
            case "cpu" -> Kind.CPU;
            case "memory" -> name.equalsIgnoreCase("vram") ? Kind.OTHER : Kind.MEMORY;
            case "storage" -> Kind.STORAGE;
            case "rate" -> Kind.RATE;
            case "balance" -> Kind.BALANCE;
            case "npu", "mlu", "dcu", "gcu" -> Kind.CARD;
            default -> word.endsWith("gpu") ? Kind.CARD : Kind.OTHER;
        };
    }

    /** Cards and cores as they are counted, memory and storage in bytes. What is not available counts as used. */
    public Pool pool() {
        Long all = figure(total);
        Long free = figure(available);
        return all == null || free == null || free < 0 || free > all
                ? new Pool(all, null, null)
                : Pool.of(all, all - free, free);
    }

    private @Nullable Long figure(@Nullable Amount amount) {
        if (amount == null) {
            return null;
        }
        return kind() == Kind.MEMORY || kind() == Kind.STORAGE
                ? amount.bytes()
                : Long.valueOf(Math.round(amount.value()));
    }

    /** A card by its model, where that is told. */
    public String label() {
        return name.isEmpty() ? type : name;
    }
}
