package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.site.ReservationBuilder;
import dev.pcmconsole.services.slurm.notation.Tres;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns Slurm's reservations into rows. */
public final class ReservationMapper {
    private static final String FIELDS =
            "name, start_time, end_time, node_count, node_list, tres, partition, flags, accounts, users";

    private ReservationMapper() {}

    public static RecordList<Reservation> list(String source) {
        Interner interner = new Interner();
        return new RecordList<>(
                RecordKind.RESERVATION, FIELDS, record -> map(source, record, interner), Reservation::name);
    }

    private static Reservation map(String source, Fields record, Interner interner) throws MalformedRecord {
        String name = record.requiredText("name");
        Instant start = record.instant("start_time");
        if (start == null) {
            throw new MalformedRecord("start_time", record.at("start_time"));
        }
        List<String> flags = record.words("flags");
        return ReservationBuilder.builder()
                .participant(ParticipantRef.direct(source))
                .name(name)
                .start(start)
                .end(record.instant("end_time"))
                .nodes(record.number("node_count"))
                .cpus(Tres.cpus(record.text("tres")))
                .hosts(interner.hosts(record.text("node_list")))
                .queue(record.text("partition"))
                .maintenance(flags.contains("MAINT"))
                .flags(flags)
                .tenants(names(record.text("accounts")))
                .users(names(record.text("users")))
                .origins(List.of(new Origin(source, name)))
                .build();
    }

    private static List<String> names(@Nullable String list) {
        return list == null
                ? List.of()
                : Stream.of(list.split(","))
                        .filter(name -> !name.isBlank())
                        .distinct()
                        .toList();
    }
}
