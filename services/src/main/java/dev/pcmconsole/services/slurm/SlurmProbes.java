package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.secret.Jwt;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The steps that {@code doctor} takes on a Slurm connection. */
final class SlurmProbes {
    private final String source;
    private final SlurmApi api;
    private final SourceContext context;

    SlurmProbes(String source, SlurmApi api, SourceContext context) {
        this.source = source;
        this.api = api;
        this.context = context;
    }

    /** The token's expiry comes first, because an expired one fails every later step. */
    List<Probe> all() {
        Message rights = Message.of("slurm.probe.list.advice");
        return List.of(
                new Probe(Message.of("slurm.probe.token"), Message.of("slurm.probe.token.advice"), this::token),
                new Probe(Message.of("slurm.probe.api"), Message.of("slurm.probe.api.advice"), this::version),
                new Probe(
                        Message.of("slurm.probe.controller"), Message.of("slurm.probe.controller.advice"), this::ping),
                new Probe(Message.of("slurm.probe.nodes"), rights, () -> count(new NodeMapper(source).list())),
                new Probe(Message.of("slurm.probe.partitions"), rights, () -> count(Partitions.list(source))),
                new Probe(
                        Message.of("slurm.probe.jobs"),
                        rights,
                        () -> count(new JobMapper(source, context.clock()).list())));
    }

    private Message token() throws SourceException {
        Optional<String> token = context.credentials().token();
        if (token.isEmpty()) {
            return Message.of("slurm.probe.token.none");
        }
        Optional<Instant> expired = context.credentials().expiredAt();
        if (expired.isPresent()) {
            throw SourceException.unauthorized(Message.of("slurm.expired", expired.get()));
        }
        return token.flatMap(Jwt::expiry)
                .map(expiry -> Message.of("slurm.probe.token.until", expiry))
                .orElse(Message.of("slurm.probe.token.undated"));
    }

    private Message version() throws SourceException {
        String release = api.negotiate().release();
        String version = SlurmApi.label(api.version());
        return release == null ? Message.verbatim(version) : Message.of("slurm.probe.api.found", version, release);
    }

    private Message ping() throws SourceException {
        Pings pings = new Pings();
        api.read(pings, "ping");
        return pings.verdict();
    }

    private Message count(RecordList<?> records) throws SourceException {
        api.read(records, records.list());
        Optional<Message> problem = records.problem();
        if (problem.isPresent()) {
            throw new SourceException(SourceState.PARTIAL, problem.get());
        }
        return Message.of("slurm.probe.list.read", records.rows().size());
    }
}
