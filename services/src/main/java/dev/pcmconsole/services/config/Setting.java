package dev.pcmconsole.services.config;

import java.util.List;

/**
 * A key that a type of connection takes. The parser checks its value by its kind.
 *
 * @param example a value to show in an error or a form
 * @param choices the words that a {@link Kind#CHOICE} takes
 */
public record Setting(String key, Kind kind, boolean required, String example, List<String> choices) {
    public enum Kind {
        /** An http or https URL, with or without a path. */
        URL,
        /** {@code host:port}. */
        ADDRESS,
        TEXT,
        CHOICE,
        COUNT,
        DURATION,
        /** A time zone, such as Asia/Shanghai. */
        ZONE,
        SECRET,
        /** Label names and the values that they must have. */
        LABELS,
        /** Where output files can be read: a {@link LogAccess}. */
        LOGS,
        /** A file or folder. It may begin with {@code ~}, or be relative to the configuration's folder. */
        PATH,
        /** A list of names, or a single one. */
        NAMES,
        /** A program and its arguments. */
        COMMAND,
        /** HTTP header names, each with a text or a secret. */
        HEADERS,
        /** A host for ssh, alone or with a configuration file and a setup line. */
        SSH,
        /** Aliases for ssh, of which each may be a hostlist. */
        HOSTS,
        /** True or false. */
        FLAG,
        /** A path on the server, such as {@code /auth/login}. */
        ROUTE,
        /** Some of the paths in {@code choices}, each with the path that replaces it. */
        ROUTES,
        /** A list of URLs, or a single one. */
        URLS
    }

    /** Whom a direct connection's rows belong to. */
    public static final Setting PARTICIPANT = optional("participant", Kind.TEXT, "inference");

    public static final Setting TOKEN = optional("token", Kind.SECRET, "{env: NAME}");

    public static final Setting PASSWORD = optional("password", Kind.SECRET, "{keyring: true}");

    public static final Setting HEADERS = optional("headers", Kind.HEADERS, "{X-Scope-OrgID: gpu}");

    public static final Setting SSH = optional("ssh", Kind.SSH, "login.example.org");

    /** Which cards of a shared server belong to the connection's participant. */
    public static final Setting SELECTOR = optional("selector", Kind.LABELS, "{cluster: east}");

    /** Whether a text can be one of {@link Kind#NAMES}. */
    public static boolean isName(String text) {
        return text.matches("\\w([\\w.-]*\\w)?");
    }

    public static Setting required(String key, Kind kind, String example) {
        return new Setting(key, kind, true, example, List.of());
    }

    public static Setting optional(String key, Kind kind, String example) {
        return new Setting(key, kind, false, example, List.of());
    }

    public static Setting choice(String key, String... choices) {
        return new Setting(key, Kind.CHOICE, false, choices[0], List.of(choices));
    }
}
