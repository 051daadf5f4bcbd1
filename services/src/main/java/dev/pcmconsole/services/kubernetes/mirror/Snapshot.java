package dev.pcmconsole.services.kubernetes.mirror;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.ClaimRecord;
import dev.pcmconsole.services.kubernetes.objects.DeviceRecord;
import dev.pcmconsole.services.kubernetes.objects.EventRecord;
import dev.pcmconsole.services.kubernetes.objects.KueueRecord;
import dev.pcmconsole.services.kubernetes.objects.NodeRecord;
import dev.pcmconsole.services.kubernetes.objects.Owned;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.QueueEntry;
import dev.pcmconsole.services.kubernetes.objects.QuotaRecord;
import dev.pcmconsole.services.kubernetes.objects.RouteRecord;
import dev.pcmconsole.services.kubernetes.objects.ServiceRecord;
import dev.pcmconsole.services.kubernetes.objects.VolcanoQueueRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.util.List;
import java.util.Set;

/**
 * What is known of a cluster at one moment.
 *
 * @param gateways the Services of Istio's ingress
 * @param kueues Kueue's ClusterQueues and Cohorts
 * @param unread the kinds that could not be listed in full, so that their records are old or missing
 */
public record Snapshot(
        List<Workload> workloads,
        List<PodRecord> pods,
        List<ServiceRecord> services,
        List<ServiceRecord> gateways,
        List<RouteRecord> routes,
        List<Owned.ReplicaSet> replicaSets,
        List<NodeRecord> nodes,
        List<QuotaRecord> quotas,
        List<EventRecord> events,
        List<ClaimRecord> claims,
        List<DeviceRecord.Slice> slices,
        List<KueueRecord> kueues,
        List<KueueRecord.Local> localQueues,
        List<VolcanoQueueRecord> volcanoQueues,
        List<QueueEntry> entries,
        Set<ApiKind> unread,
        boolean wholeCluster) {

    public Origin origin(String source, Ref root) {
        return new Origin(source, root.text(), unread.contains(root.kind()));
    }
}
