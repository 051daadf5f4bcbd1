package dev.pcmconsole.services.prometheus;

import static dev.pcmconsole.services.testing.RealPrometheus.BROKEN_CARD;
import static dev.pcmconsole.services.testing.RealPrometheus.BUSY_CARD;
import static dev.pcmconsole.services.testing.RealPrometheus.FREE_CARD;
import static dev.pcmconsole.services.testing.RealPrometheus.MIG_CARD;
import static dev.pcmconsole.services.testing.RealPrometheus.key;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RealPrometheus;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealPrometheusConformance {
    private static final long MIB = 1 << 20;

    @TempDir
    Path folder;

    private RealPrometheus server;
    private SourceOpener.Opened opened;

    @BeforeEach
    void start() throws IOException {
        server = RealPrometheus.start(folder);
        opened = new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD)
                .open(Connection.to("gpus", new PrometheusType(), HttpUrl.get(server.url()))
                        .build());
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
            opened.close();
        }
    }

    @Test
    void readsRenamedPodsAMigCardAndSentinels() throws SourceException {
        Report report = readUntil(now -> card(now, BUSY_CARD).measured());

        assertThat(report.gpus())
                .extracting(
                        Gpu::key,
                        Gpu::utilizationPercent,
                        Gpu::memoryUsedBytes,
                        Gpu::memoryTotalBytes,
                        Gpu::powerWatts,
                        Gpu::owners)
                .containsExactlyInAnyOrder(
                        tuple(
                                key(BUSY_CARD),
                                80.0,
                                30_000 * MIB,
                                80_000 * MIB,
                                310.5,
                                List.of(GpuOwner.pod("vision", "trainer-0"))),
                        tuple(key(FREE_CARD), 0.0, 0L, 80_000 * MIB, 52.0, List.of()),
                        tuple(
                                key(MIG_CARD),
                                60.0,
                                16_100 * MIB,
                                50_000 * MIB,
                                200.0,
                                List.of(GpuOwner.pod("speech", "asr-0"))),
                        tuple(key(BROKEN_CARD), null, null, null, null, List.of()));
        assertThat(report.gpus())
                .extracting(Gpu::node, gpu -> gpu.labels().get("cluster"))
                .containsOnly(tuple(RealPrometheus.NODE, "lab"));
        assertThat(report.version()).isNotBlank();
        assertThat(report.problems()).isEmpty();
        assertThat(report.notes()).isEmpty();
        for (Probe probe : opened.source().probes()) {
            assertThat(probe.check().run().key()).matches(".*\\.found|prometheus.probe.serving.none");
        }
    }

    @Test
    void followsTheLoadThroughAFailedScrapeAndFindsItAllInThePast() throws SourceException {
        Instant start = readUntil(now -> card(now, BUSY_CARD).measured()).time();
        awaitPast(start, BUSY_CARD, 80);

        server.failScrapes(true);
        Report outage =
                readUntil(now -> !now.notes().isEmpty() && !card(now, BUSY_CARD).measured());
        assertThat(outage.gpus()).hasSize(4).noneMatch(Gpu::measured);
        assertThat(outage.problems()).isEmpty();
        awaitPast(start, BUSY_CARD, NaN);

        server.setPod("");
        server.setLoad(BUSY_CARD, 25);
        server.failScrapes(false);
        Report after = readUntil(now -> Objects.equals(card(now, BUSY_CARD).utilizationPercent(), 25.0));
        assertThat(card(after, BUSY_CARD).owners()).isEmpty();
        List<GpuFrame> frames = awaitPast(start, BUSY_CARD, 25);

        assertThat(frames)
                .extracting(
                        frame -> load(frame, BUSY_CARD),
                        frame -> frame.held(frame.cards().of(key(BUSY_CARD))))
                .containsOnly(tuple(80.0, true), tuple(NaN, false), tuple(25.0, false));
        assertThat(frames).extracting(frame -> load(frame, MIG_CARD)).containsOnly(60.0, NaN);
        assertThat(frames).extracting(frame -> load(frame, BROKEN_CARD)).containsOnly(NaN);

        Instant now = Instant.now();
        assertThat(((GpuPast) opened.source())
                        .past(now.minus(Duration.ofDays(10)), now, EnumSet.allOf(GpuMetric.class)))
                .hasSizeGreaterThan(9000);
    }

    private Report readUntil(Predicate<Report> condition) {
        return await().atMost(Duration.ofMinutes(1)).until(opened.source()::read, condition);
    }

    /** Reads at a step of one second, since the test lasts less than one ordinary step. */
    private List<GpuFrame> awaitPast(Instant start, int card, double newestLoad) {
        Instant first = start.truncatedTo(ChronoUnit.SECONDS);
        return await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> {
                            // Stays behind the newest scrape, which may not be stored yet.
                            int points = (int) Math.max(
                                    1, Duration.between(first, Instant.now()).toSeconds());
                            return ((PrometheusSource) opened.source())
                                    .past(
                                            new TimeGrid(first, Duration.ofSeconds(1), points),
                                            Set.of(GpuMetric.LOAD),
                                            Set.of(key(card), key(MIG_CARD), key(BROKEN_CARD)));
                        },
                        frames -> !frames.isEmpty()
                                && Double.compare(load(frames.get(frames.size() - 1), card), newestLoad) == 0);
    }

    private static double load(GpuFrame frame, int card) {
        return Math.rint(frame.value(frame.cards().of(key(card)), GpuMetric.LOAD));
    }

    private static Gpu card(Report report, int card) {
        return report.gpus().stream()
                .filter(gpu -> gpu.key().equals(key(card)))
                .findFirst()
                .orElseGet(() -> GpuBuilder.builder().build());
    }
}
