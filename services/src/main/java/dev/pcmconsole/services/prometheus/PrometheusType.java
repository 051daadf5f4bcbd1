package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.net.URL;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A Prometheus server that scrapes GPU exporters and inference servers. */
public final class PrometheusType implements SourceType {
    static final Setting URL = Setting.required("url", Setting.Kind.URL, "http://prometheus:9090");
    static final Setting USER = Setting.optional("user", Setting.Kind.TEXT, "ops");
    static final Setting RATE_WINDOW = Setting.optional("rateWindow", Setting.Kind.DURATION, "5m");

    @Override
    public String name() {
        return "prometheus";
    }

    @Override
    public SourceRole role() {
        return SourceRole.METRICS;
    }

    @Override
    public Set<RowKind> feeds() {
        return EnumSet.of(RowKind.PARTICIPANTS, RowKind.TENANTS, RowKind.GPUS, RowKind.WORKERS);
    }

    @Override
    public List<Setting> settings() {
        return List.of(URL, Setting.TOKEN, USER, Setting.PARTICIPANT, Setting.SELECTOR, RATE_WINDOW);
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        return new PrometheusSource(
                connection.name(),
                new QueryApi(connection, context),
                connection.duration(RATE_WINDOW).orElse(Duration.ofMinutes(5)),
                context.clock(),
                context.redactor());
    }
}
