package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.ServiceRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's root with the objects that are joined to it.
 *
 * @param deployments null where they cannot be read
 * @param podGpus the cards that each pod holds, in the order of the pods
 * @param getsSlices its GPU limits count slices of cards
 * @param gateway the live Istio gateway, if one routes to the job
 * @param carried the root could not be listed in this round, so it is from an earlier one
 */
record JobObjects(
        Workload root,
        @Nullable List<Workload> deployments,
        List<PodRecord> pods,
        List<Double> podGpus,
        boolean getsSlices,
        List<ServiceRecord> services,
        @Nullable ServiceRecord gateway,
        List<Share> traffic,
        List<Warning> warnings,
        boolean carried) {}
