package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.advice.Room;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.services.action.Offer;
import dev.pcmconsole.services.action.Operator;
import dev.pcmconsole.services.config.Connection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A participant that an HPC job could go to, with the way there fixed. */
record Destination(ParticipantRef participant, Offer offer, List<Room> rooms) {
    static List<Destination> all(Fleet fleet, Operator operator) {
        Map<ParticipantRef, List<Room>> rooms = Room.of(fleet).stream()
                .collect(Collectors.groupingBy(room -> room.queue().participant()));
        return candidates(fleet, operator)
                .map(row -> new Destination(
                        row.ref(), operator.offer(SubmitHpc.class, row), rooms.getOrDefault(row.ref(), List.of())))
                .sorted(Comparator.comparing(place -> place.participant().name(), Names::compare))
                .toList();
    }

    static Stream<Participant> candidates(Fleet fleet, Operator operator) {
        return fleet.participants().stream()
                .filter(row -> operator.knows(SubmitHpc.class, row))
                .filter(row -> row.type() == ParticipantType.HPC
                        || operator.offer(SubmitHpc.class, row) instanceof Offer.Ready);
    }

    /** The connection that takes the job. */
    Optional<Connection> connection() {
        return offer instanceof Offer.Ready ready ? Optional.of(ready.source().connection()) : Optional.empty();
    }

    List<String> queues() {
        return rooms.stream().map(room -> room.queue().name()).toList();
    }

    Optional<Room> room(String queue) {
        return rooms.stream().filter(room -> room.queue().name().equals(queue)).findFirst();
    }
}
