package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.query.Quantities;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.ssh.SshTarget;
import dev.pcmconsole.services.system.UserFolders;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Reads the kinds of value that a configuration holds. */
final class Values {
    private static final Duration SHORTEST = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofDays(1);
    private static final Pattern ADDRESS =
            Pattern.compile("(?i)(?:(grpcs?|https?)://)?(\\[[0-9a-f:.]+]|[^\\s/:@]+):(\\d{1,5})/*");
    private static final String LOG_FORMS =
            "{mount: {remote: /scratch, local: /mnt/scratch}}, {command: [ssh, head, cat, \"{path}\"]}";
    private static final List<String> SECRET_PLACES = List.of("env", "file", "command", "keyring");
    private static final String SECRET_FORMS = "{env: NAME}, {file: PATH}, {command: [argv]}, {keyring: true}";

    private final UserFolders folders;
    private final Path base;

    Values(UserFolders folders, Path base) {
        this.folders = folders;
        this.base = base;
    }

    static Duration duration(Entry entry) throws ConfigException {
        String text = entry.text("10s");
        OptionalDouble seconds = Quantities.seconds(text);
        if (seconds.isEmpty()) {
            throw entry.mistake(Message.of("config.notDuration", text, text.matches("\\d+") ? text + "s" : "10s"));
        }
        Duration duration = Duration.ofMillis(Math.round(seconds.getAsDouble() * 1000));
        if (duration.compareTo(SHORTEST) < 0 || duration.compareTo(LONGEST) > 0) {
            throw entry.mistake(Message.of("config.durationRange", text));
        }
        return duration;
    }

    static int count(Entry entry, String example) throws ConfigException {
        String text = entry.text(example);
        if (!text.matches("[1-9]\\d{0,8}")) {
            throw entry.mistake(Message.of("config.notCount", text, example));
        }
        return Integer.parseInt(text);
    }

    static String choice(Entry entry, List<String> choices) throws ConfigException {
        String text = entry.text(choices.get(0));
        return choices.stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                        () -> entry.mistake(Message.of("config.unknownValue", text, Entry.suggestion(text, choices))));
    }

    static List<String> names(Entry entry, String example) throws ConfigException {
        Set<String> names = new LinkedHashSet<>();
        for (Entry item : entry.isScalar() ? List.of(entry) : entry.items(example)) {
            String name = item.text(example);
            if (!Setting.isName(name)) {
                throw item.mistake(Message.of("config.needsList", example));
            }
            names.add(name);
        }
        if (names.isEmpty()) {
            throw entry.mistake(Message.of("config.needsValue", entry.key() + ": " + example));
        }
        return List.copyOf(names);
    }

    static List<String> hosts(Entry entry, String example) throws ConfigException {
        List<String> hostlists = new ArrayList<>();
        for (Entry item : entry.isScalar() ? List.of(entry) : entry.items(example)) {
            hostlists.add(item.text(example));
        }
        Optional<Message> mistake = hostlists.isEmpty()
                ? Optional.of(Message.of("config.needsValue", entry.key() + ": " + example))
                : Hosts.mistakeIn(hostlists);
        if (mistake.isPresent()) {
            throw entry.mistake(mistake.get());
        }
        return List.copyOf(hostlists);
    }

    static String zone(Entry entry, String example) throws ConfigException {
        String text = entry.text(example);
        try {
            return ZoneId.of(text).getId();
        } catch (DateTimeException e) {
            String meant = Names.closest(text, new TreeSet<>(ZoneId.getAvailableZoneIds()))
                    .orElse(example);
            throw entry.mistake(Message.of("config.unknownValue", text, Message.of("config.didYouMean", meant)));
        }
    }

    static List<String> urls(Entry entry, String example) throws ConfigException {
        List<String> urls = new ArrayList<>();
        for (Entry item : entry.isScalar() ? List.of(entry) : entry.items("[\"" + example + "\"]")) {
            urls.add(url(item, example).toString());
        }
        return List.copyOf(urls);
    }

    static HttpUrl url(Entry entry, String example) throws ConfigException {
        String text = withoutCredentials(entry, example);
        HttpUrl url = text.matches("(?i)https?://\\S+") ? HttpUrl.parse(text) : null;
        if (url == null) {
            boolean onlyLacksScheme = !text.contains("/") && HttpUrl.parse("http://" + text) != null;
            throw entry.mistake(
                    Message.of("config.notUrl", Masking.text(text), onlyLacksScheme ? "http://" + text : example));
        }
        if (url.query() != null || url.fragment() != null) {
            throw entry.mistake(Message.of("config.urlQuery"));
        }
        return url.newBuilder()
                .encodedPath(url.encodedPath().replaceFirst("/*$", "/"))
                .build();
    }

    static HttpUrl address(Entry entry, String example, boolean tls) throws ConfigException {
        String text = withoutCredentials(entry, example);
        Matcher parts = ADDRESS.matcher(text);
        if (parts.matches()) {
            boolean secure = tls || Names.lower(String.valueOf(parts.group(1))).endsWith("s");
            HttpUrl url = HttpUrl.parse((secure ? "https://" : "http://") + parts.group(2) + ":" + parts.group(3));
            if (url != null) {
                return url;
            }
        }
        throw entry.mistake(Message.of("config.notAddress", Masking.text(text), example));
    }

    /** A password may hold a slash, so no "@" anywhere is taken, and none is quoted in a message. */
    private static String withoutCredentials(Entry entry, String example) throws ConfigException {
        String text = entry.text(example);
        if (text.contains("：")) {
            throw entry.mistake(Message.of("config.wideColon"));
        }
        if (text.contains("@")) {
            throw entry.mistake(Message.of("config.urlCredentials"));
        }
        return text;
    }

    /** Takes a mapping, or the same as one line: {@code cluster="east",zone=a}. */
    static Map<String, String> labels(Entry entry, String example) throws ConfigException {
        Map<String, String> labels = new LinkedHashMap<>();
        if (!entry.isScalar()) {
            for (Entry label : entry.children(example).values()) {
                labels.put(label.key(), label.text("east"));
            }
            return labels;
        }
        for (String pair : entry.text(example).replaceAll("^\\{|}$", "").split(",", -1)) {
            Matcher label = Pattern.compile("\\s*(\\w+)\\s*=\\s*(\"?)([^\"~][^\"]*?)\\2\\s*")
                    .matcher(pair);
            if (!label.matches()) {
                throw entry.mistake(Message.of("config.needsMap", example));
            }
            labels.put(label.group(1), label.group(3));
        }
        return labels;
    }

    SecretRef secret(Entry entry, String keyringAccount) throws ConfigException {
        // YAML reads "{abc}" as a key without a value, so a secret in braces would be quoted as an unknown key.
        if (entry.isScalar() || entry.children(SECRET_FORMS).values().stream().anyMatch(Values::isBareWord)) {
            throw entry.mistake(Message.of("config.inlineSecret", SECRET_FORMS));
        }
        Collection<Entry> places = entry.children(SECRET_FORMS, SECRET_PLACES).values();
        if (places.size() != 1) {
            throw entry.mistake(Message.of("config.oneOf", SECRET_FORMS));
        }
        Entry place = places.iterator().next();
        return switch (place.key()) {
            case "env" -> new SecretRef.InEnvironment(place.text("PCM_TOKEN"));
            case "file" -> new SecretRef.InFile(path(place));
            case "command" -> new SecretRef.FromCommand(argv(place), base);
            default -> {
                if (!place.text("true").matches("(?i)true|yes|on")) {
                    throw place.mistake(Message.of("config.oneOf", SECRET_FORMS));
                }
                yield new SecretRef.InKeyring(keyringAccount);
            }
        };
    }

    private static boolean isBareWord(Entry entry) {
        return entry.isEmpty() && SECRET_PLACES.stream().noneMatch(entry.key()::startsWith);
    }

    /** {@code tls: true} asks for TLS with the system's authorities alone. */
    @Nullable
    TlsFiles tls(Entry entry) throws ConfigException {
        if (entry.isScalar()) {
            return entry.flag() ? new TlsFiles(null, null, null) : null;
        }
        Map<String, Entry> files = entry.children("{ca: ca.pem}", List.of("ca", "cert", "key"));
        if (files.containsKey("cert") != files.containsKey("key")) {
            throw entry.mistake(Message.of("config.certAndKey"));
        }
        return new TlsFiles(existing(files.get("ca")), existing(files.get("cert")), existing(files.get("key")));
    }

    /** A connection that lists its {@code hosts} names none here. */
    SshTarget ssh(Entry entry, boolean listsHosts) throws ConfigException {
        String example = Setting.SSH.example();
        Map<String, Entry> keys = entry.isScalar()
                ? Map.of("host", entry)
                : entry.children("{host: " + example + "}", List.of("host", "config", "setup"));
        Entry host = keys.get("host");
        Entry setup = keys.get("setup");
        if (host == null && !listsHosts) {
            throw entry.mistake(Message.of("config.needsValue", "host: " + example));
        }
        if (host != null && listsHosts) {
            throw host.mistake(Message.of("ssh.hostWithHosts"));
        }
        if (host != null && !SshTarget.isHost(host.text(example))) {
            throw host.mistake(Message.of("ssh.badHost", host.text(example)));
        }
        return new SshTarget(
                host == null ? null : host.text(example),
                existing(keys.get("config")),
                setup == null ? null : setup.text("module load slurm"));
    }

    LogAccess logs(Entry entry) throws ConfigException {
        Map<String, Entry> ways = entry.children(LOG_FORMS, List.of("mount", "command"));
        if (ways.size() != 1) {
            throw entry.mistake(Message.of("config.oneOf", LOG_FORMS));
        }
        Entry way = ways.values().iterator().next();
        return way.key().equals("mount") ? mount(way) : logCommand(way);
    }

    private LogAccess mount(Entry entry) throws ConfigException {
        String example = "{remote: /scratch, local: /mnt/scratch}";
        Map<String, Entry> ends = entry.children(example, List.of("remote", "local"));
        Entry remote = ends.get("remote");
        Entry local = ends.get("local");
        if (remote == null || local == null) {
            throw entry.mistake(Message.of("config.needsMap", example));
        }
        String folder = remote.text("/scratch");
        if (!folder.startsWith("/")) {
            throw remote.mistake(Message.of("config.relativeRemote", folder));
        }
        return new LogAccess.Mount((folder + "/").replaceAll("/+", "/"), path(local));
    }

    private LogAccess logCommand(Entry entry) throws ConfigException {
        // Without quotes, YAML reads the placeholder as a mapping.
        if (!entry.items(LOG_FORMS).stream().allMatch(Entry::isScalar)) {
            throw entry.mistake(Message.of("config.needsPath"));
        }
        List<String> argv = argv(entry);
        if (argv.get(0).contains(LogAccess.PLACEHOLDER)
                || argv.stream().noneMatch(word -> word.contains(LogAccess.PLACEHOLDER))) {
            throw entry.mistake(Message.of("config.needsPath"));
        }
        return new LogAccess.Command(argv, base);
    }

    List<String> argv(Entry entry) throws ConfigException {
        String example = "[program, argument]";
        List<String> argv = new ArrayList<>();
        for (Entry word : entry.items(example)) {
            String text = word.text(example);
            argv.add(
                    argv.isEmpty() && (text.contains("/") || text.contains("\\"))
                            ? path(word).toString()
                            : text);
        }
        if (argv.isEmpty()) {
            throw entry.mistake(Message.of("config.needsList", example));
        }
        return List.copyOf(argv);
    }

    Path path(Entry entry) throws ConfigException {
        String text = entry.text("~/file");
        try {
            return folders.resolve(base, text);
        } catch (InvalidPathException e) {
            throw entry.mistake(Message.of("source.file.failed", text, e.getReason()));
        }
    }

    private @Nullable Path existing(@Nullable Entry entry) throws ConfigException {
        if (entry == null) {
            return null;
        }
        if (entry.text("ca.pem").contains("-----")) {
            throw entry.mistake(Message.of("config.inlinePem"));
        }
        Path file = path(entry);
        if (!Files.isRegularFile(file)) {
            throw entry.mistake(Message.of("config.missingFile", file.toString()));
        }
        return file;
    }
}
