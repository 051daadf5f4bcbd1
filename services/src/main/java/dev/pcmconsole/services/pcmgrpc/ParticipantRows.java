package dev.pcmconsole.services.pcmgrpc;

import static dev.pcmconsole.services.pcm.WireValues.positive;
import static dev.pcmconsole.services.pcm.WireValues.text;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.SiteProfileBuilder;
import dev.pcmconsole.services.pcm.WireTimes;
import dev.pcmconsole.services.pcmwire.ClientInfo;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantLabel;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.secret.Masking;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a participant's own row. Its pools stay unknown, since the merge sums them over the nodes. */
final class ParticipantRows {
    private static final Pattern USER_INFO = Pattern.compile("^(\\w+://)?[^/]*@");

    private ParticipantRows() {}

    static Participant of(Site site) {
        ParticipantPhyReq registered = site.registered();
        ClientInfo heartbeat = requireNonNullElse(site.heartbeat(), ClientInfo.getDefaultInstance());
        ParticipantAvailReq figures = requireNonNullElse(site.capacity(), ParticipantAvailReq.getDefaultInstance());
        // On the wire an unset count is 0, so zeros are believed only if at least one of the counts is set.
        boolean counts = figures.getUserNum() > 0 || figures.getRunningJobNum() > 0 || figures.getPendingJobNum() > 0;
        return Participant.named(site.ref(), site.origin().ref())
                .type(type(registered.getType()))
                .tenant(site.tenant())
                .state(site.state())
                .rawState(text(heartbeat.getClientState()))
                .lastHeard(WireTimes.epoch(heartbeat.getLastHeartbeat()))
                .users(positive(figures.getUserNum()))
                .runningTasks(counts && figures.getRunningJobNum() >= 0 ? figures.getRunningJobNum() : null)
                .pendingTasks(counts && figures.getPendingJobNum() >= 0 ? figures.getPendingJobNum() : null)
                .storageFree(positive(figures.getAvailStorageSpace()))
                .metricsUrl(address(registered.getMetricsUrl()))
                .labels(labels(registered))
                .profile(SiteProfileBuilder.builder()
                        .address(address(registered.getAddress()))
                        .rpcAddress(address(registered.getRpcAddress()))
                        .heartbeatAddress(address(heartbeat.getAddress()))
                        .networkType(text(registered.getNetworkType()))
                        .networkBandwidth(text(registered.getNetworkBandwidth()))
                        .storageType(text(registered.getStorageType()))
                        .storageSpace(text(registered.getStorageSpace()))
                        .storageAvailable(text(registered.getStorageAvailSpace()))
                        .storageBandwidth(text(registered.getStorageBandwidth()))
                        .build())
                .origins(List.of(site.capacityOrigin()))
                .build();
    }

    private static ParticipantType type(String word) {
        return switch (Names.lower(word.strip())) {
            case "cloud", "0" -> ParticipantType.CLOUD;
            case "ai", "1" -> ParticipantType.AI;
            case "hpc", "2" -> ParticipantType.HPC;
            default -> ParticipantType.UNKNOWN;
        };
    }

    static Map<String, String> labels(ParticipantPhyReq registered) {
        Map<String, String> labels = new TreeMap<>();
        for (ParticipantLabel label : registered.getLabelInfoList()) {
            if (!label.getKey().isBlank()) {
                labels.put(
                        label.getKey(),
                        Masking.fact(label.getKey(), label.getValue()).value());
            }
        }
        return labels;
    }

    /** Without user, password and query, and so still an address that can be followed. */
    static @Nullable String address(String reported) {
        return text(USER_INFO.matcher(reported.strip()).replaceFirst("$1").replaceFirst("\\?.*", ""));
    }
}
