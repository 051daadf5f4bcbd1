package dev.pcmconsole.services.slurm.rest;

import dev.pcmconsole.model.task.PriorityParts;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.slurm.transport.AccountingFailure;
import dev.pcmconsole.services.slurm.transport.Policies;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** slurmrestd tells neither the site's settings nor the parts of a priority. */
record RestPolicies(SlurmApi api, SlurmDb db) implements Policies {
    /** Also the first whose replies say whether the site has accounting. */
    private static final int FIRST_WITH_SHARES = 40;

    @Override
    public Site site() throws SourceException {
        if (api.versionInUse() >= FIRST_WITH_SHARES && !api.hasAccounting()) {
            throw new AccountingFailure(AccountingFailure.Kind.ABSENT);
        }
        String user = api.user().orElse(null);
        return new Site(api.cluster(), user, false, "root".equals(user) ? false : null);
    }

    @Override
    public void readLimits(RecordSink sink, Site site) throws SourceException {
        String cluster = sink.kind() == RecordKind.ASSOCIATION ? site.cluster() : null;
        db.read(
                sink,
                cluster == null ? Map.of() : Map.of("cluster", cluster),
                sink.kind().plural());
    }

    @Override
    public boolean readIfOffered(RecordSink sink) throws SourceException {
        int version = api.version();
        if (sink.kind() == RecordKind.SHARE && version < FIRST_WITH_SHARES) {
            return false;
        }
        Optional<Answer> answer =
                api.send(api.request(version, sink.kind().plural()).build(), sink);
        if (answer.isPresent() && !(answer.get().succeeded() && answer.get().listed())) {
            throw api.explain(answer.get());
        }
        return answer.isPresent();
    }

    @Override
    public boolean hasPriorityParts() {
        return false;
    }

    @Override
    public List<PriorityParts> priorityParts(String jobId) {
        return List.of();
    }
}
