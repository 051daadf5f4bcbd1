package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.config.Suggestions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A {@code type} of the configuration. A new source implements this and adds a line to the registry. */
public interface SourceType {
    String name();

    SourceRole role();

    Set<RowKind> feeds();

    default Duration defaultRefresh() {
        return Duration.ofSeconds(10);
    }

    /** Its own keys, beside those that every connection has. */
    List<Setting> settings();

    /** Whether its requests are HTTP, and so can carry {@code headers}. */
    default boolean speaksHttp() {
        return settings().stream().anyMatch(setting -> setting.kind() == Setting.Kind.URL);
    }

    /** Its own keys, and those that come with its protocol. */
    default List<Setting> allSettings() {
        Stream<Setting> ofProtocol = Stream.empty();
        if (speaksHttp()) {
            ofProtocol = Stream.of(Setting.SSH, Setting.HEADERS);
        } else if (settings().stream().anyMatch(setting -> setting.kind() == Setting.Kind.ADDRESS)) {
            ofProtocol = Stream.of(Setting.SSH);
        }
        return Stream.concat(settings().stream(), ofProtocol).distinct().toList();
    }

    /** A mistake in how the settings combine, such as two that exclude each other. No I/O. */
    default Optional<Message> mistakeIn(Connection connection) {
        return Optional.empty();
    }

    /** What stands for the address of a connection that has no URL. No I/O. */
    default String place(Connection connection) {
        return "localhost";
    }

    /**
     * The connections of this type that this machine offers. It reads local files only: it runs no program, and asks no
     * server. Blocks.
     *
     * @param configured the connections of this type that exist already
     */
    default Suggestions suggest(Map<String, String> environment, List<Connection> configured) {
        return Suggestions.NONE;
    }

    /** Does no I/O: a source connects in its first call. */
    Source open(Connection connection, SourceContext context);
}
