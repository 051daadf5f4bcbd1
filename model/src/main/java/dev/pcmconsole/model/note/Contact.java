package dev.pcmconsole.model.note;

import java.util.List;

/** Whom to tell about a participant or a tenant. {@code emails} may be empty. */
public record Contact(String name, List<String> emails) {}
