package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the keys of {@code history} that name a team's database. */
final class TeamStoreParser {
    static final List<String> KEYS = List.of("url", "user", "password", "tls", "follow");

    private static final String EXAMPLE = "postgresql://db.example.org:5432/pcm";
    private static final int USUAL_PORT = 5432;
    private static final Pattern URL = Pattern.compile(
            "(?i)(?:jdbc:)?postgres(?:ql)?://(?<host>[\\w.-]+|\\[[0-9a-f:.]+])(?::(?<port>\\d{1,5}))?/(?<database>[^/?#%@\\s]+)/?");

    private TeamStoreParser() {}

    static @Nullable TeamStore parse(Map<String, Entry> history, Values values) throws ConfigException {
        Entry url = history.get("url");
        if (url == null) {
            for (String key : KEYS) {
                Entry stray = history.get(key);
                if (stray != null && !(key.equals("follow") && !stray.flag())) {
                    throw stray.mistake(Message.of("config.missingKey", "url: " + EXAMPLE));
                }
            }
            return null;
        }
        // No message quotes it, since it may hold a password.
        String text = url.text(EXAMPLE);
        if (text.contains("@") || text.contains("?")) {
            throw url.mistake(Message.of("team.config.extras"));
        }
        Matcher parts = URL.matcher(text);
        int port =
                !parts.matches() ? 0 : parts.group("port") == null ? USUAL_PORT : Integer.parseInt(parts.group("port"));
        if (port < 1 || port > 65_535) {
            throw url.mistake(Message.of("team.config.url", EXAMPLE));
        }
        Entry user = history.get("user");
        if (user == null) {
            throw url.mistake(Message.of("config.missingKey", "user: ops1"));
        }
        Entry password = history.get("password");
        Entry tls = history.get("tls");
        Entry follow = history.get("follow");
        return new TeamStore(
                parts.group("host"),
                port,
                parts.group("database"),
                user.text("ops1"),
                password == null ? null : values.secret(password, "history"),
                tls == null ? null : values.tls(tls),
                follow != null && follow.flag());
    }
}
