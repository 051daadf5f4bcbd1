package dev.pcmconsole.services.tensorfusion;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.Provenance;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.trace.Expected;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Reads cards' usage from GreptimeDB. Its route also runs writes, so only these SELECTs are ever sent. */
final class Greptime {
    private static final String TABLE = "tf_gpu_usage";
    /** The hypervisor writes once a minute. */
    private static final Duration PERIOD = Duration.ofMinutes(1);

    private static final Duration OLDEST = PERIOD.multipliedBy(3);
    private static final int MOST_ROWS = 100_000;
    private static final int MOST_NAMED = 64;

    private final Connection connection;
    private final SourceContext context;
    private final Http http;
    private volatile @Nullable String timeColumn;

    Greptime(Connection connection, SourceContext context) {
        this.connection = connection;
        this.context = context;
        http = context.http()
                .at(HttpUrl.get(connection.text(TensorFusionType.GREPTIME).orElseThrow()));
    }

    /** Gives the round's cards their newest figures, in place of any estimate. */
    void enrich(ReportDraft draft) throws SourceException {
        String time = timeColumn();
        if (time == null) {
            draft.notes().add(Message.of("tensorfusion.noTable", TABLE));
            return;
        }
        String sql =
                "SELECT %1$s, uuid, %2$s FROM %3$s WHERE %1$s > now() - INTERVAL '%4$d seconds'%5$s ORDER BY %1$s LIMIT %6$d"
                        .formatted(
                                time,
                                String.join(", ", UsageRows.COLUMNS),
                                TABLE,
                                OLDEST.toSeconds(),
                                only(draft.cards().keySet()),
                                MOST_ROWS);
        for (UsageRows.Row row : query(sql).map(UsageRows::rows).orElse(List.of())) {
            GpuBuilder card = draft.cards().get(row.card());
            if (card != null) {
                Provenance here = new Provenance(draft.source(), "GreptimeDB", false);
                card.utilizationPercent(row.figures().get(GpuMetric.LOAD))
                        .memoryUsedBytes(JsonValues.whole(row.figures().get(GpuMetric.MEMORY)))
                        .temperatureC(row.figures().get(GpuMetric.TEMPERATURE))
                        .powerWatts(row.figures().get(GpuMetric.POWER))
                        .provenance(row.figures().keySet().stream()
                                .collect(Collectors.toMap(metric -> metric, metric -> here)))
                        .measuredAt(row.time());
            }
        }
    }

    List<GpuFrame> past(Instant from, Instant to, Set<String> cards, int mostPoints) throws SourceException {
        String time = timeColumn();
        if (time == null || cards.isEmpty()) {
            return List.of();
        }
        long points = Math.max(1, Math.min(mostPoints, MOST_ROWS / cards.size()));
        Duration step =
                PERIOD.multipliedBy(Math.max(1, (Duration.between(from, to).toMinutes() + points - 1) / points));
        String means = UsageRows.COLUMNS.stream()
                .map(column -> "avg(%1$s) AS %1$s".formatted(column))
                .collect(Collectors.joining(", "));
        String sql =
                "SELECT date_bin(INTERVAL '%2$d seconds', %1$s) AS slot, uuid, %3$s FROM %4$s WHERE %1$s >= '%5$s' AND %1$s <= '%6$s'%7$s GROUP BY slot, uuid"
                        .formatted(
                                time,
                                step.toSeconds(),
                                means,
                                TABLE,
                                from.truncatedTo(ChronoUnit.SECONDS),
                                to.truncatedTo(ChronoUnit.SECONDS),
                                only(cards));
        return query(sql).map(table -> table.frames(step, cards)).orElse(List.of());
    }

    void close() {
        http.close();
    }

    /** The name of the time column, which depends on the release that made the table. Null while there is no table. */
    private @Nullable String timeColumn() throws SourceException {
        if (timeColumn == null) {
            timeColumn = query("SELECT * FROM " + TABLE + " LIMIT 1")
                    .map(UsageRows::timeColumn)
                    .filter(name -> name.matches("[a-z_]{1,64}"))
                    .orElse(null);
        }
        return timeColumn;
    }

    private static String only(Set<String> cards) {
        return cards.isEmpty()
                        || cards.size() > MOST_NAMED
                        || !cards.stream().allMatch(key -> key.matches("[\\w-]{1,64}"))
                ? ""
                : cards.stream()
                        .sorted()
                        .map(key -> "'gpu-" + key + "', '" + key + "'")
                        .collect(Collectors.joining(", ", " AND uuid IN (", ")"));
    }

    /** Nothing, if the table does not exist. */
    private Optional<UsageRows> query(String sql) throws SourceException {
        Request.Builder request = new Request.Builder()
                .url(http.url("v1/sql").addQueryParameter("db", "public").build())
                .post(new FormBody.Builder().add("sql", sql).build());
        Optional<String> user = connection.text(TensorFusionType.GREPTIME_USER);
        if (user.isPresent()) {
            request.header(
                    "Authorization",
                    okhttp3.Credentials.basic(
                            user.get(), context.credentials().token().orElse(""), UTF_8));
        }
        return http.read(request.build(), reply -> {
            if (!reply.successful() && Names.lower(reply.excerpt()).matches(".*table.*(not found|does not exist).*")) {
                return Optional.empty();
            }
            JsonNode records = Hypervisor.body(reply.expecting(Expected.of("output{records{schema rows ...}} ...")))
                    .at("/output/0/records");
            if (!records.isObject()) {
                throw SourceException.error(Message.of("tensorfusion.notGreptime"));
            }
            return Optional.of(new UsageRows(records));
        });
    }
}
