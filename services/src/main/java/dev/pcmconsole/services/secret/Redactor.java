package dev.pcmconsole.services.secret;

import dev.pcmconsole.model.Message;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Remembers the secrets that the console has read, and takes them out of any text on its way to a person. */
public final class Redactor {
    private static final int REMEMBERED = 1024;
    private static final int SHORTEST = 4;

    private static final Pattern ORDINARY_WORD = Pattern.compile("[a-z]{1,10}|\\d{1,10}");

    private final Set<String> secrets = new LinkedHashSet<>();
    private volatile List<String> shortestFirst = List.of();

    public synchronized void remember(String secret) {
        if (secret.length() < SHORTEST) {
            return;
        }
        boolean known = secrets.remove(secret);
        secrets.add(secret);
        if (secrets.size() > REMEMBERED) {
            secrets.remove(secrets.iterator().next());
        }
        if (!known) {
            shortestFirst = secrets.stream()
                    .sorted(Comparator.comparingInt(String::length))
                    .toList();
        }
    }

    public String text(String text) {
        return Masking.text(withoutKnown(text, true));
    }

    /** For a line that a job wrote, where "tokens: 4096" is a figure and not a secret. */
    public String logLine(String line) {
        return Masking.logLine(withoutKnown(line, true));
    }

    /**
     * For a text of a row. A password such as "admin" is also some user's or queue's name, which masking would make useless
     * while giving the password away. So one that is an ordinary word or number is masked only in a text of several words.
     */
    public String rowText(String text) {
        return Masking.rowText(withoutKnown(text, text.indexOf(' ') >= 0));
    }

    /** For a job's script, in which only what looks like a secret is masked, and not every exported value. */
    public String script(String script) {
        return script.lines()
                .map(line -> Masking.scriptLine(withoutKnown(line, true)))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    /** The known secrets. The list stays equal until a new one is remembered. */
    List<String> known() {
        return shortestFirst;
    }

    private String withoutKnown(String text, boolean alsoOrdinaryWords) {
        List<String> known = shortestFirst;
        int fitting = 0;
        while (fitting < known.size() && known.get(fitting).length() <= text.length()) {
            fitting++;
        }
        String clean = text;
        // The longest first, or one that is part of another would leave the rest of that one standing.
        for (int i = fitting - 1; i >= 0; i--) {
            String secret = known.get(i);
            if (clean.contains(secret)
                    && (alsoOrdinaryWords || !ORDINARY_WORD.matcher(secret).matches())) {
                clean = clean.replace(secret, Masking.MASK);
            }
        }
        return clean;
    }

    public Message message(Message message) {
        return message.mapText(this::text);
    }
}
