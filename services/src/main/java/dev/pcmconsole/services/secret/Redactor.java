package dev.pcmconsole.services.secret;

import dev.pcmconsole.model.Message;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** Remembers the secrets that the console has read, and takes them out of any text on its way to a person. */
public final class Redactor {
    private static final int REMEMBERED = 1024;
    private static final int SHORTEST = 4;

    private final Set<String> secrets = new LinkedHashSet<>();

    public synchronized void remember(String secret) {
        if (secret.length() < SHORTEST) {
            return;
        }
        secrets.remove(secret);
        secrets.add(secret);
        if (secrets.size() > REMEMBERED) {
            secrets.remove(secrets.iterator().next());
        }
    }

    public String text(String text) {
        return Masking.text(withoutKnown(text));
    }

    /** For a line that a job wrote, where "tokens: 4096" is a figure and not a secret. */
    public String logLine(String line) {
        return Masking.logLine(withoutKnown(line));
    }

    private synchronized String withoutKnown(String text) {
        String clean = text;
        // The longest first, or one that is part of another would leave the rest of that one standing.
        for (String secret : secrets.stream()
                .filter(text::contains)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            clean = clean.replace(secret, Masking.MASK);
        }
        return clean;
    }

    public Message message(Message message) {
        return message.mapText(this::text);
    }
}
