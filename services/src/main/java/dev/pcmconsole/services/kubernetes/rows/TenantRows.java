package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.site.TenantBuilder;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.QuotaRecord;
import dev.pcmconsole.services.kubernetes.objects.TrainingRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes a tenant of each namespace that holds a serving or a training job. */
public final class TenantRows {
    private TenantRows() {}

    public static List<Tenant> of(String source, Snapshot cluster) {
        Map<String, List<QuotaRecord>> quotas = Groups.by(cluster.quotas(), QuotaRecord::namespace);
        return Stream.concat(
                        cluster.workloads().stream().map(Workload::ref),
                        cluster.training().stream().map(TrainingRecord::ref))
                .map(Ref::namespace)
                .distinct()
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
