package dev.pcmconsole.app.kit.contacts;

import dev.pcmconsole.model.note.Contact;
import org.jspecify.annotations.Nullable;

/**
 * A message for one participant or tenant.
 *
 * @param contact null if the configuration has none for that party
 */
public record Draft(String party, @Nullable Contact contact, String subject, String body) {}
