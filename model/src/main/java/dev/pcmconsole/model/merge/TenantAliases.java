package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.Row;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Renames tenants. A key is a name as any source reports it, which joins, or {@code connection/name}, which splits
 * one source's tenant from its namesakes.
 */
public record TenantAliases(Map<String, String> targets) {
    public static final TenantAliases NONE = new TenantAliases(Map.of());

    public String resolve(String source, String name) {
        return targets.isEmpty() ? name : targets.getOrDefault(source + "/" + name, targets.getOrDefault(name, name));
    }

    @Nullable
    String of(Row row, @Nullable String name) {
        return name == null ? null : resolve(row.origins().get(0).source(), name);
    }
}
