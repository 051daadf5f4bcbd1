package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.Row;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Renames tenants. A key that is a plain name applies to every source, and so can join two tenants. A key
 * {@code connection/name} applies to one source, and so can separate two tenants that share a name.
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
