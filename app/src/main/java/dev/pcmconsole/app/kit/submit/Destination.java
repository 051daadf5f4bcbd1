package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.advice.Room;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A participant that an HPC job could go to, with the offer through which it would be sent. */
record Destination(ParticipantRef participant, Offer offer, List<Room> rooms) {
    static List<Destination> all(Fleet fleet, Actions actions) {
        Map<ParticipantRef, List<Room>> rooms = Room.of(fleet).stream()
                .collect(Collectors.groupingBy(room -> room.queue().participant()));
        return candidates(fleet, actions)
                .map(row -> new Destination(
                        row.ref(), actions.offer(SubmitHpc.class, row), rooms.getOrDefault(row.ref(), List.of())))
                .sorted(Comparator.comparing(place -> place.participant().name(), Names::compare))
                .toList();
    }

    static Stream<Participant> candidates(Fleet fleet, Actions actions) {
        return fleet.participants().stream()
                .filter(row -> actions.knows(SubmitHpc.class, row))
                .filter(row -> row.type() == ParticipantType.HPC
                        || actions.offer(SubmitHpc.class, row) instanceof Offer.Ready);
    }

    /** The connection that takes the job. */
    Optional<String> connection() {
        return offer instanceof Offer.Ready ready ? Optional.of(ready.source().name()) : Optional.empty();
    }

    List<String> queues() {
        return rooms.stream().map(room -> room.queue().name()).toList();
    }

    Optional<Room> room(String queue) {
        return rooms.stream().filter(room -> room.queue().name().equals(queue)).findFirst();
    }
}
