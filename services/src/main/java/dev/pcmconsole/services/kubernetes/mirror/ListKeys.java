package dev.pcmconsole.services.kubernetes.mirror;

import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.trace.Expected;

/** The keys that the console reads in a list. Beyond the metadata, only those of pods and nodes are judged. */
final class ListKeys {
    private static final Expected PODS = list("""
            spec{containers initContainers? nodeName? overhead? resourceClaims? ...}
            status{phase conditions? containerStatuses? initContainerStatuses? hostIP? podIP? startTime? reason? message? resourceClaimStatuses?}""");
    private static final Expected NODES = list("spec? status{allocatable conditions capacity? nodeInfo?}");
    private static final Expected OTHERS = list("...");

    private ListKeys() {}

    static Expected of(ApiKind kind, boolean metadataOnly) {
        return metadataOnly ? OTHERS : kind == ApiKind.POD ? PODS : kind == ApiKind.NODE ? NODES : OTHERS;
    }

    private static Expected list(String item) {
        return Expected.of("""
                kind? apiVersion? metadata{resourceVersion continue?}
                items{kind? apiVersion? %s metadata{name uid creationTimestamp namespace? labels? annotations?
                ownerReferences? deletionTimestamp? generation? resourceVersion?}}""".formatted(item));
    }
}
