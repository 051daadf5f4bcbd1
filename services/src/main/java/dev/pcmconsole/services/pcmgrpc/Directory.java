package dev.pcmconsole.services.pcmgrpc;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.site.TenantBuilder;
import dev.pcmconsole.services.pcm.WireTimes;
import dev.pcmconsole.services.pcm.WireValues;
import dev.pcmconsole.services.pcmwire.ClientInfo;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.TenantInfo;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.BoundedExecutor;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Reads the four listings and joins them by participant id. */
final class Directory {
    private final String source;
    private final Liveness liveness;
    private final Listing<ParticipantAvailReq> capacity =
            new Listing<>(ReadRpcs::capacity, cause -> Message.of("grpc.lost.capacity", cause));
    private final Listing<ClientInfo> heartbeats =
            new Listing<>(ReadRpcs::heartbeats, cause -> Message.of("grpc.lost.heartbeats", cause));
    private final Listing<TenantInfo> tenants =
            new Listing<>(ReadRpcs::tenants, cause -> Message.of("grpc.lost.tenants", cause));
    private final Clock clock;

    /** The participants by id, in the registry's order, and the tenants. */
    record Contents(Map<Long, Site> sites, List<Tenant> tenants) {}

    Directory(String source, Liveness liveness, Clock clock) {
        this.source = source;
        this.liveness = liveness;
        this.clock = clock;
    }

    Contents read(ReadRpcs rpcs, Findings findings) throws SourceException {
        List<ParticipantPhyReq> registry = rpcs.registry();
        // Taken before the heartbeats are asked for, so that a slow listing beside them does not age them.
        Instant now = clock.instant();
        List<Listing<?>> listings = List.of(capacity, heartbeats, tenants);
        BoundedExecutor.forEach("coordinator", listings.size(), listings, listing -> listing.refresh(rpcs));
        listings.forEach(listing -> listing.reportFailure(findings));
        return new Contents(sites(registry, now, findings), tenantRows(findings));
    }

    private Map<Long, Site> sites(List<ParticipantPhyReq> registry, Instant now, Findings findings) {
        Map<Long, ParticipantAvailReq> figures = newest(
                capacity.records(),
                ParticipantAvailReq::getParticipantId,
                ParticipantAvailReq::getId,
                () -> findings.skipped("ParticipantAvails", "participantId = 0"));
        Map<Long, ClientInfo> heard = newest(
                heartbeats.records(),
                ClientInfo::getParticipantId,
                ClientInfo::getLastHeartbeat,
                () -> findings.skipped("listParticipant", "participantId = 0"));
        Map<Long, String> tenantNames = new HashMap<>();
        tenants.records().stream()
                .filter(tenant -> tenant.getId() != 0)
                .forEach(tenant -> tenantNames.put(tenant.getId(), WireValues.text(tenant.getTenantName())));

        Map<Long, Site> sites = new LinkedHashMap<>();
        int ahead = 0;
        for (ParticipantPhyReq registered : registry) {
            long id = Site.idOf(registered);
            if (id == 0 || sites.containsKey(id)) {
                findings.skipped("ParticipantPhys", "participantId = " + id + ", name = " + registered.getName());
                continue;
            }
            ClientInfo heartbeat = heard.get(id);
            Instant lastHeard = heartbeat == null ? null : WireTimes.epoch(heartbeat.getLastHeartbeat());
            ahead += lastHeard != null && liveness.isAhead(lastHeard, now) ? 1 : 0;
            Origin origin = new Origin(source, Long.toString(id));
            String name = requireNonNullElse(WireValues.text(registered.getName()), origin.ref());
            String tenant = WireValues.text(registered.getTenantName());
            sites.put(
                    id,
                    new Site(
                            id,
                            ParticipantRef.ofCoordinator(source, origin.ref(), name),
                            registered,
                            figures.get(id),
                            heartbeat,
                            heartbeats.carriedOver() ? ParticipantState.UNKNOWN : liveness.of(lastHeard, now),
                            tenant == null ? tenantNames.get(registered.getTenantId()) : tenant,
                            origin,
                            capacity.carriedOver() && figures.containsKey(id) ? origin.carried() : origin));
        }
        if (ahead > 0) {
            findings.note(Message.of("grpc.heartbeatsAhead", ahead));
        }
        return sites;
    }

    /** Equal names are one tenant, so the first record of a name stands for all. */
    private List<Tenant> tenantRows(Findings findings) {
        Map<String, Tenant> rows = new LinkedHashMap<>();
        for (TenantInfo tenant : tenants.records()) {
            String id = Long.toString(tenant.getId());
            String name = WireValues.text(tenant.getTenantName());
            if (tenant.getId() == 0 || name == null) {
                findings.skipped("tenantInfos", "id = " + id + ", tenantName = " + tenant.getTenantName());
                continue;
            }
            rows.putIfAbsent(
                    name,
                    TenantBuilder.builder()
                            .id(id)
                            .name(name)
                            .description(WireValues.text(tenant.getTenantDesc()))
                            .origins(List.of(new Origin(source, id, tenants.carriedOver())))
                            .build());
        }
        return List.copyOf(rows.values());
    }

    private static <T> Map<Long, T> newest(
            List<T> records, ToLongFunction<T> participant, ToLongFunction<T> recency, Runnable onOrphan) {
        Map<Long, T> byParticipant = new HashMap<>();
        for (T record : records) {
            long id = participant.applyAsLong(record);
            if (id == 0) {
                onOrphan.run();
            } else {
                byParticipant.merge(id, record, (a, b) -> recency.applyAsLong(a) > recency.applyAsLong(b) ? a : b);
            }
        }
        return byParticipant;
    }
}
