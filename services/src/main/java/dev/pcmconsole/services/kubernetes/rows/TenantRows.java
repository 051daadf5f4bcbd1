package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.site.TenantBuilder;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.QuotaRecord;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a tenant of each namespace that holds a serving job or a task. */
final class TenantRows {
    private TenantRows() {}

    static List<Tenant> of(String source, Set<String> namespaces, Snapshot cluster) {
        Map<String, List<QuotaRecord>> quotas = Groups.by(cluster.quotas(), QuotaRecord::namespace);
        return namespaces.stream()
                .map(namespace -> TenantBuilder.builder()
                        .id(namespace)
                        .name(namespace)
                        .quotas(quotas.getOrDefault(namespace, List.of()).stream()
                                .flatMap(quota -> quota.limits().stream())
                                .toList())
                        .origins(List.of(new Origin(source, namespace)))
                        .build())
                .toList();
    }
}
