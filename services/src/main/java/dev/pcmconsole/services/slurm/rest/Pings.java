package dev.pcmconsole.services.slurm.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.List;

/** The controllers that a ping reached, and those that it did not. */
final class Pings implements RecordSink {
    private static final int MOST_CONTROLLERS = 16;

    private final List<String> up = new ArrayList<>();
    private final List<String> down = new ArrayList<>();

    @Override
    public RecordKind kind() {
        return RecordKind.PING;
    }

    @Override
    public void take(ObjectNode ping) {
        boolean responding = ping.has("responding")
                ? ping.path("responding").asBoolean()
                : ping.path(ping.has("pinged") ? "pinged" : "ping").asText().equals("UP");
        List<String> side = responding ? up : down;
        if (side.size() < MOST_CONTROLLERS) {
            side.add(ping.path("hostname").asText());
        }
    }

    /** One controller is enough: a backup takes over. */
    Message verdict() throws SourceException {
        if (up.isEmpty()) {
            throw SourceException.unreachable(Message.of("slurm.controllerSilent"));
        }
        return down.isEmpty()
                ? Message.of("slurm.probe.controller.up", String.join(", ", up))
                : Message.of("slurm.probe.controller.partly", String.join(", ", up), String.join(", ", down));
    }
}
