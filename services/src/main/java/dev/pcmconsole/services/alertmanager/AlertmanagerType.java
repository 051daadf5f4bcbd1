package dev.pcmconsole.services.alertmanager;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** An Alertmanager, or the instances of a cluster of them. */
public final class AlertmanagerType implements SourceType {
    static final Setting URL = Setting.required("url", Setting.Kind.URL, "http://alertmanager:9093");
    static final Setting PEERS = Setting.optional("peers", Setting.Kind.URLS, "http://alertmanager-1:9093");
    static final Setting USER = Setting.optional("user", Setting.Kind.TEXT, "ops");
    static final int MOST_INSTANCES = 16;

    @Override
    public String name() {
        return "alertmanager";
    }

    @Override
    public SourceRole role() {
        return SourceRole.ALERTS;
    }

    @Override
    public Set<RowKind> feeds() {
        return EnumSet.of(RowKind.ALERTS);
    }

    @Override
    public List<Setting> settings() {
        return List.of(URL, PEERS, Setting.TOKEN, USER);
    }

    @Override
    public Optional<Message> mistakeIn(Connection connection) {
        List<HttpUrl> roots = roots(connection);
        if (roots.size() > MOST_INSTANCES) {
            return Optional.of(Message.of("alertmanager.config.manyPeers", MOST_INSTANCES - 1));
        }
        // Every peer is sent the connection's token and headers.
        return connection.endpoint().isHttps() && !roots.stream().allMatch(HttpUrl::isHttps)
                ? Optional.of(Message.of("alertmanager.config.plainPeer"))
                : Optional.empty();
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        return new AlertmanagerSource(connection.name(), new Instances(connection, context), context.clock());
    }

    /** The connection's own URL first. One that is also listed as a peer counts once. */
    static List<HttpUrl> roots(Connection connection) {
        return Stream.concat(
                        Stream.of(connection.endpoint()),
                        connection.list(PEERS).stream().map(HttpUrl::get))
                .distinct()
                .toList();
    }
}
