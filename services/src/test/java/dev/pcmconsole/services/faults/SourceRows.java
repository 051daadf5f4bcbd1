package dev.pcmconsole.services.faults;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what one source has brought to a fleet. */
final class SourceRows {
    private SourceRows() {}

    /** Tenants are left out, since they are the sums of several sources. */
    static Stream<Row> of(String source, Fleet fleet) {
        return Stream.<Row>concat(
                        Stream.of(RowKind.values())
                                .filter(kind -> kind != RowKind.TENANTS)
                                .flatMap(kind -> fleet.rows(kind).stream()),
                        fleet.foreignAlerts().stream())
                .filter(row -> row.origins().stream()
                        .anyMatch(origin -> origin.source().equals(source)));
    }

    static Set<String> keys(String source, Fleet fleet) {
        return of(source, fleet).map(Row::key).collect(Collectors.toSet());
    }
}
