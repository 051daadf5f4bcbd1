package dev.pcmconsole.model.advice;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Pool;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds those of a node's cards that are of the model that a job asks for. */
final class GpuModels {
    private static final Pool NONE = Pool.of(0, 0, 0);

    private GpuModels() {}

    /** All of its cards if {@code models} is null, else those of any model in that comma list. */
    static Pool on(Node node, @Nullable String models) {
        if (models == null || Objects.equals(node.gpus().total(), 0L)) {
            return node.gpus();
        }
        Pool sum = NONE;
        for (String model : models.split(",", -1)) {
            Pool pool = ofModel(node, Names.lower(model.strip()));
            if (pool.total() == null) {
                return Pool.UNKNOWN;
            }
            sum = sum.free() == null || pool.free() == null
                    ? new Pool(sum.plus(pool).total(), null, null)
                    : sum.plus(pool);
        }
        return sum;
    }

    private static Pool ofModel(Node node, String model) {
        Map<String, Pool> typed = node.gpusByModel();
        for (Map.Entry<String, Pool> type : typed.entrySet()) {
            if (type.getKey().equalsIgnoreCase(model)) {
                return type.getValue();
            }
        }
        if (!typed.isEmpty()) {
            // A type such as a100_1g.5gb may be another site's name for the card, or only a slice of it.
            return typed.keySet().stream().anyMatch(type -> hasWord(type, model) || hasWord(model, Names.lower(type)))
                    ? Pool.UNKNOWN
                    : NONE;
        }
        String product = node.gpuModel();
        if (product == null) {
            return Pool.UNKNOWN;
        }
        if (!hasWord(product, model)) {
            return NONE;
        }
        return product.contains(",") ? Pool.UNKNOWN : node.gpus();
    }

    /** "NVIDIA A100-SXM4" has the word a100, and not a10. */
    static boolean hasWord(String name, String word) {
        return spaced(Names.lower(name)).contains(spaced(word));
    }

    private static String spaced(String name) {
        return " " + name.replace('_', ' ').replace('-', ' ').replace(',', ' ') + " ";
    }
}
