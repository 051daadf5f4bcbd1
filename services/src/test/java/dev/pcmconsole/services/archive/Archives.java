package dev.pcmconsole.services.archive;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.Source;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An archive of one site called "east", for what tests one. */
public final class Archives {
    private Archives() {}

    public static Archive of(Accounting site, History history, Clock clock) {
        return new SiteArchive(
                history,
                name -> Optional.of(site),
                new TenantAliases(Map.of("east/old", "lab")),
                new Redactor(),
                clock,
                false);
    }

    /** With an empty history. */
    public static Archive of(Source site) {
        return of((Accounting) site, new History(null, false, Clock.systemUTC(), Message::key), Clock.systemUTC());
    }

    public static Fleet fleet(Instant now) {
        FleetBuilder fleet = Fleets.at(now);
        return fleet.sources(List.of(SourceStatusBuilder.builder(fleet.sources().get(0))
                        .feeds(Set.of(RowKind.TASKS))
                        .build()))
                .build();
    }
}
