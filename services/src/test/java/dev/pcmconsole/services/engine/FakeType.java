package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.gpu.CardIndex;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** A type whose servers are objects of the test, found by the path of a connection's URL. It opens no socket. */
final class FakeType implements SourceType {
    /** What a test can make a server do, and what it was asked. */
    static final class Server {
        final List<Instant> reads = new CopyOnWriteArrayList<>();
        final List<Duration> pastsAsked = new ArrayList<>();
        final List<Connection> opened = new ArrayList<>();
        int closed;
        int expired;
        SourceException failure;
        SourceException pastFailure;
        String validToken;
        Runnable whileReading = () -> {};
        Map<String, String> metricsUrls = Map.of();

        List<Duration> pauses() {
            return IntStream.range(1, reads.size())
                    .mapToObj(i -> Duration.between(reads.get(i - 1), reads.get(i)))
                    .toList();
        }
    }

    private static final Duration STEP = Duration.ofSeconds(10);

    Set<RowKind> feeds = Set.of(RowKind.values());

    private final SourceRole role;
    private final Map<String, Server> servers = new ConcurrentHashMap<>();

    FakeType(SourceRole role) {
        this.role = role;
    }

    static String url(String server) {
        return "http://127.0.0.1/" + server + "/";
    }

    Server server(String name) {
        return servers.computeIfAbsent(name, unseen -> new Server());
    }

    ConnectionBuilder to(String server) {
        return Connection.to(server, this, HttpUrl.get(url(server)));
    }

    @Override
    public String name() {
        return Names.of(role);
    }

    @Override
    public SourceRole role() {
        return role;
    }

    @Override
    public Set<RowKind> feeds() {
        return role == SourceRole.METRICS ? Set.of(RowKind.GPUS) : feeds;
    }

    @Override
    public List<Setting> settings() {
        return List.of();
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        Server server = server(connection.endpoint().pathSegments().get(0));
        server.opened.add(connection);
        return role == SourceRole.METRICS
                ? new Cards(server, connection, context)
                : new Sites(server, connection, context);
    }

    private static class Sites implements Source, FullRecords {
        final Server server;
        final String name;
        private final SourceContext context;

        Sites(Server server, Connection connection, SourceContext context) {
            this.server = server;
            this.name = connection.name();
            this.context = context;
        }

        @Override
        public Report read() throws SourceException {
            server.reads.add(context.clock().instant());
            server.whileReading.run();
            String token = context.credentials().token().orElse(null);
            if (!Objects.equals(token, server.validToken)) {
                throw SourceException.unauthorized(Message.verbatim("refused " + token));
            }
            if (server.failure != null) {
                throw server.failure;
            }
            return rows(Report.at(context.clock().instant()), List.of(new Origin(name, "")))
                    .build();
        }

        ReportBuilder rows(ReportBuilder report, List<Origin> origins) {
            return report.participants(new TreeMap<>(server.metricsUrls)
                    .entrySet().stream()
                            .map(site -> Participant.named(
                                            ParticipantRef.ofCoordinator(name, site.getKey(), site.getKey()),
                                            site.getKey())
                                    .metricsUrl(Names.blankToNull(site.getValue()))
                                    .origins(origins)
                                    .build())
                            .toList());
        }

        @Override
        public boolean hasRecords(RowKind kind) {
            return kind == RowKind.PARTICIPANTS;
        }

        @Override
        public List<Fact> fullRecord(RowKind kind, Origin origin) throws SourceException {
            if (server.failure != null) {
                throw server.failure;
            }
            return List.of(new Fact("comment", "knows " + server.validToken));
        }

        @Override
        public List<Probe> probes() {
            return List.of();
        }

        @Override
        public void expireCaches() {
            server.expired++;
        }

        @Override
        public void close() {
            server.closed++;
        }
    }

    private static final class Cards extends Sites implements GpuPast {
        Cards(Server server, Connection connection, SourceContext context) {
            super(server, connection, context);
        }

        @Override
        ReportBuilder rows(ReportBuilder report, List<Origin> origins) {
            return report.gpus(List.of(GpuBuilder.builder()
                    .key(name)
                    .utilizationPercent(50.0)
                    .origins(origins)
                    .build()));
        }

        @Override
        public List<GpuFrame> past(Instant from, Instant to, Set<GpuMetric> metrics) throws SourceException {
            server.pastsAsked.add(Duration.between(from, to));
            if (server.pastFailure != null) {
                throw server.pastFailure;
            }
            CardIndex index = new CardIndex(List.of(name));
            return Stream.iterate(from, time -> !time.isAfter(to), time -> time.plus(STEP))
                    .map(time -> {
                        GpuFrame.Builder frame = new GpuFrame.Builder(time, STEP, index);
                        frame.set(0, GpuMetric.LOAD, 20);
                        return frame.build();
                    })
                    .toList();
        }
    }
}
