package dev.pcmconsole.services.slurm.rest;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.secret.Jwt;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The steps by which {@code doctor} tests the token, slurmrestd and the controller behind it. */
record RestProbes(SlurmApi api, Credentials credentials) {
    /** The token's expiry comes first, because an expired one fails every later step. */
    List<Probe> all() {
        return List.of(
                new Probe(Message.of("slurm.probe.token"), Message.of("slurm.probe.token.advice"), this::token),
                new Probe(Message.of("slurm.probe.api"), Message.of("slurm.probe.api.advice"), this::version),
                new Probe(
                        Message.of("slurm.probe.controller"), Message.of("slurm.probe.controller.advice"), this::ping));
    }

    private Message token() throws SourceException {
        Optional<String> token = api.tokens().current();
        if (token.isEmpty()) {
            return Message.of("slurm.probe.token.none");
        }
        Optional<Instant> expired = credentials.expiredAt();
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
}
