package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.FederationActions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.pcmwire.TenantInfo;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Instant;
import java.util.Optional;

/** Registers a tenant. A name in use is refused here, since the coordinator might add it again and cannot remove it. */
record RegisterTenant(ChannelOpener channels) implements Capability<FederationActions.RegisterTenant> {
    static Optional<TenantInfo> find(ReadRpcs rpcs, String name) throws SourceException {
        return rpcs.tenants().stream()
                .filter(tenant -> tenant.getTenantName().strip().equals(name))
                .findFirst();
    }

    @Override
    public Class<FederationActions.RegisterTenant> type() {
        return FederationActions.RegisterTenant.class;
    }

    @Override
    public Result send(FederationActions.RegisterTenant tenant, Target target) throws SourceException {
        return channels.write((rpcs, writes) -> {
            if (find(rpcs, tenant.name()).isPresent()) {
                throw SourceException.error(Message.of("federation.tenantExists", tenant.name()));
            }
            long id = writes.tenant(TenantInfo.newBuilder()
                    .setTenantName(tenant.name())
                    .setTenantDesc(tenant.description())
                    .build());
            if (id == 0) {
                throw new UnknownOutcome(Message.of("federation.noId"));
            }
            return done(tenant.name(), id);
        });
    }

    @Override
    public Optional<Result> check(FederationActions.RegisterTenant tenant, Target target, Instant sent)
            throws SourceException {
        return Optional.of(channels.call(rpcs -> find(rpcs, tenant.name()))
                .map(found -> done(tenant.name(), found.getId()))
                .orElseGet(() -> Result.of(Outcome.FAILED, Message.of("federation.notListed", tenant.name()))));
    }

    private static Result done(String name, long id) {
        return Result.done(Message.of("federation.registered", name, Long.toString(id)))
                .linkedTo(Link.toRow(RowKind.TENANTS, name));
    }
}
