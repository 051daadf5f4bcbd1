package dev.pcmconsole.services.demo.grpc;

import dev.pcmconsole.services.demo.net.Variant;
import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.plan.Ids;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.plan.Tenant;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SiteView;
import dev.pcmconsole.services.demo.world.World;
import dev.pcmconsole.services.pcmwire.ClientInfo;
import dev.pcmconsole.services.pcmwire.NodePhyInfo;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantHeartbeatReq;
import dev.pcmconsole.services.pcmwire.ParticipantLabel;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.QueuePhyInfo;
import dev.pcmconsole.services.pcmwire.TenantInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The coordinator's tenants and participants, with their last heartbeats and reports. */
final class Registry {
    private static final int HEARTBEAT_SECONDS = 5;
    /** After this long, a site's own agent replaces a report that a client sent for it. */
    private static final int REPORT_SECONDS = 60;

    private record Heartbeat(String address, long time) {}

    private record Figures(ParticipantAvailReq message, long time) {}

    private final World world;
    private final Variant variant;
    private final Map<Long, Site> sites = new HashMap<>();
    private final List<TenantInfo> tenants = new ArrayList<>();
    private final Map<Long, ParticipantPhyReq> participants = new LinkedHashMap<>();
    private final Map<Long, Heartbeat> heartbeats = new HashMap<>();
    private final Map<Long, Figures> reports = new HashMap<>();
    private long created;

    Registry(World world, Function<SitePlan, String> metricsUrl, Variant variant) {
        this.world = world;
        this.variant = variant;
        for (Tenant tenant : Tenant.ALL) {
            tenants.add(TenantInfo.newBuilder()
                    .setId(tenant.id())
                    .setTenantName(tenant.name())
                    .setTenantDesc(tenant.description())
                    .build());
        }
        for (Site site : world.sitesOn(Protocol.GRPC)) {
            SitePlan plan = site.plan();
            sites.put(plan.id(), site);
            participants.put(plan.id(), SiteMessages.registration(plan, metricsUrl.apply(plan), variant));
        }
    }

    synchronized List<TenantInfo> tenants() {
        return List.copyOf(tenants);
    }

    synchronized long addTenant(TenantInfo tenant) {
        long id = Ids.created(created++);
        tenants.add(tenant.toBuilder().setId(id).build());
        return id;
    }

    /** Overwrites the whole record, but only adds to or changes its nodes, queues and labels. */
    synchronized long register(ParticipantPhyReq request) {
        long id = request.getParticipantId() == 0 ? Ids.created(created++) : request.getParticipantId();
        ParticipantPhyReq old = participants.getOrDefault(id, ParticipantPhyReq.getDefaultInstance());
        participants.put(
                id,
                request.toBuilder()
                        .setParticipantId(id)
                        .clearId()
                        .clearNodeInfo()
                        .addAllNodeInfo(
                                upsert(old.getNodeInfoList(), request.getNodeInfoList(), NodePhyInfo::getNodeName))
                        .clearQueueInfo()
                        .addAllQueueInfo(
                                upsert(old.getQueueInfoList(), request.getQueueInfoList(), QueuePhyInfo::getQueueName))
                        .clearLabelInfo()
                        .addAllLabelInfo(
                                upsert(old.getLabelInfoList(), request.getLabelInfoList(), ParticipantLabel::getKey))
                        .build());
        return id;
    }

    /** Returns false for a participant that is not registered. */
    synchronized boolean beat(ParticipantHeartbeatReq request) {
        boolean known = participants.containsKey(request.getParticipantId());
        if (known) {
            heartbeats.put(request.getParticipantId(), new Heartbeat(request.getAddress(), world.now()));
        }
        return known;
    }

    /** Returns false for a participant that is not registered. */
    synchronized boolean report(ParticipantAvailReq request) {
        boolean known = participants.containsKey(request.getParticipantId());
        if (known) {
            reports.put(request.getParticipantId(), new Figures(request, world.now()));
        }
        return known;
    }

    synchronized List<ParticipantPhyReq> participants(String tenant) {
        return owned(tenant).map(this::listed).toList();
    }

    synchronized List<ParticipantAvailReq> availability(String tenant) {
        return owned(tenant)
                .flatMap(participant -> figures(participant.getParticipantId()).stream())
                .toList();
    }

    synchronized List<ClientInfo> heartbeats(String tenant) {
        return owned(tenant)
                .flatMap(participant -> client(participant.getParticipantId()).stream())
                .toList();
    }

    private Stream<ParticipantPhyReq> owned(String tenant) {
        return participants.values().stream()
                .filter(p -> tenant.isEmpty() || p.getTenantName().equals(tenant));
    }

    private ParticipantPhyReq listed(ParticipantPhyReq participant) {
        long id = participant.getParticipantId();
        ParticipantPhyReq.Builder listed = participant.toBuilder();
        view(id).ifPresent(view -> listed.clearQueueInfo()
                .addAllQueueInfo(participant.getQueueInfoList().stream()
                        .map(queue -> SiteMessages.current(queue, view))
                        .toList()));
        return (variant.has(Quirk.GRPC_ID_IN_ID_FIELD) ? listed.setId(id).clearParticipantId() : listed).build();
    }

    private Optional<ParticipantAvailReq> figures(long id) {
        Optional<SiteView> view = view(id);
        return Optional.ofNullable(reports.get(id))
                .filter(sent -> view.isEmpty() || view.get().time() < sent.time() + REPORT_SECONDS)
                .map(Figures::message)
                .or(() -> view.map(SiteMessages::availability));
    }

    private Optional<ClientInfo> client(long id) {
        return Stream.concat(Stream.ofNullable(heartbeats.get(id)), view(id).map(Registry::agentBeat).stream())
                .max(Comparator.comparingLong(Heartbeat::time))
                .map(beat -> ClientInfo.newBuilder()
                        .setParticipantId(id)
                        .setAddress(beat.address())
                        .setClientState(world.now() - beat.time() > 60 ? "UNKNOWN" : "HEALTHY")
                        .setLastHeartbeat(beat.time() * (variant.has(Quirk.GRPC_HEARTBEAT_IN_MILLIS) ? 1000 : 1))
                        .build());
    }

    private static Heartbeat agentBeat(SiteView view) {
        long sinceLast = Math.floorMod(view.time() + view.plan().index(), HEARTBEAT_SECONDS);
        return new Heartbeat(SiteMessages.agentAddress(view.plan()), view.time() - sinceLast);
    }

    private Optional<SiteView> view(long id) {
        return Optional.ofNullable(sites.get(id)).map(Site::view);
    }

    private static <T> Collection<T> upsert(List<T> old, List<T> sent, Function<T, String> key) {
        Map<String, T> merged = new LinkedHashMap<>();
        Stream.concat(old.stream(), sent.stream()).forEach(item -> merged.put(key.apply(item), item));
        return merged.values();
    }
}
