package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.site.ParticipantType;

/** A coordinator's gateway to clusters of one kind. Its id means something only within its connection. */
public record Adapter(String connection, String id, String name, ParticipantType type) {}
