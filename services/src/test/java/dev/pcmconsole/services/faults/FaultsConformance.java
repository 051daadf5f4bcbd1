package dev.pcmconsole.services.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.ThreadScheduler;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.SourceOpener;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One engine lives through each fault, which strikes a source of every kind at once. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultsConformance {
    private static final List<String> STRUCK =
            List.of("grpc", "rest", "slurm", "prometheus", "hypervisor", "kubernetes", "hypervisors", "alertmanager");

    /** Far below the three minutes after which a refused token is tried again anyway. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** A failing round may try a few routes, and rounds are at least a second apart. */
    private static final int MOST_CALLS_A_SECOND = 5;

    private static final ShiftedClock clock = new ShiftedClock();
    private static final ShiftedClock serversClock = new ShiftedClock();
    private static final ThreadScheduler scheduler = new ThreadScheduler();
    private static final Map<String, Fleet> lastAnswered = new ConcurrentHashMap<>();
    private static final Set<SourceState> witnessed = ConcurrentHashMap.newKeySet();
    private static ProxiedDemo demo;
    private static Engine engine;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        demo = new ProxiedDemo(folder, serversClock);
        SourceOpener opener = new SourceOpener(clock, Map.of(), new ReplyLimits(4_000_000, Duration.ofSeconds(2)));
        Appetite present = new Appetite(Appetite.LIVE.kinds(), Set.of(), true);
        engine = new Engine(demo.config(), present, opener, new PrometheusType(), scheduler);
        engine.subscribe(fleet -> {
            fleet.sources().stream()
                    .filter(source -> source.state().answering())
                    .forEach(source -> lastAnswered.put(source.name(), fleet));
            witnessed.add(fleet.source("witness").orElseThrow().state());
        });
        engine.start();
        engine.firstRound().join();
    }

    @AfterAll
    static void stop() {
        engine.close();
        scheduler.close();
        demo.close();
    }

    @BeforeEach
    void allIsWell() {
        awaitAll("start well", STRUCK, source -> source.state() == SourceState.OK);
        witnessed.clear();
    }

    @Order(1)
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
    void aSourceKeepsItsDataAsOldAsksSparinglyAndRecovers(Fault fault) throws IOException {
        SoftAssertions softly = new SoftAssertions();
        try {
            Instant began = clock.instant();
            demo.begin(fault);
            awaitAll("fail", STRUCK, source -> source.state().failing());
            Fleet struck = engine.fleet();
            checkPace(fault, began, softly);
            STRUCK.forEach(name -> checkLastData(name, fault, struck, softly));
        } finally {
            demo.end(fault);
        }
        if (fault == Fault.NEW_TOKEN) {
            // A hypervisor is sent no token, so nothing can tell it before its next try.
            engine.refresh("hypervisor");
        }
        softly.assertAll();
        awaitAll("recover", STRUCK, source -> source.state() == SourceState.OK);
        assertThat(witnessed).containsExactly(SourceState.OK);
    }

    @Order(2)
    @Test
    void afterSleepEverySourceIsReadAgainAndNoDeadWatchIsTrusted() throws Exception {
        demo.proxies.values().forEach(FaultProxy::forgetConnections);
        int before = demo.proxies.get("kubernetes").gate.requests.get();
        serversClock.jump(Duration.ofMinutes(20));
        clock.jump(Duration.ofMinutes(20));

        awaitReadAfterJump();
        Report truth;
        try (SourceOpener.Opened fresh = new SourceOpener(clock, Map.of(), ReplyLimits.STANDARD)
                .open(engine.source("kubernetes").orElseThrow().connection())) {
            truth = fresh.source().read();
        }
        assertThat(rowsOf("kubernetes", engine.fleet())
                        .filter(Task.class::isInstance)
                        .map(row -> ((Task) row).name()))
                .containsAll(truth.tasks().stream()
                        .filter(task ->
                                task.submitted().isBefore(clock.instant().minusSeconds(60)))
                        .map(Task::name)
                        .toList());
        assertThat(demo.proxies.get("kubernetes").gate.requests.get() - before)
                .as("no round is made up for")
                .isLessThan(1000);
    }

    @Order(3)
    @Test
    void aClockThatIsSetBackStopsNothing() {
        clock.jump(Duration.ofHours(-2));
        awaitReadAfterJump();
    }

    private static void awaitReadAfterJump() {
        Instant jumped = clock.instant();
        awaitAll(
                "be read again",
                Stream.concat(STRUCK.stream(), Stream.of("witness", "sleeper")).toList(),
                source -> source.state() == SourceState.OK
                        && source.lastGood().isAfter(jumped)
                        && source.lastGood().isBefore(clock.instant()));
        assertThat(witnessed).containsExactly(SourceState.OK);
    }

    /** Counts the calls over a time that is longer than a round's period. */
    private static void checkPace(Fault fault, Instant began, SoftAssertions softly) {
        // The other calls of a round that has failed may still be on their way.
        awaitWitness(Duration.ofMillis(500));
        Instant from = clock.instant();
        Map<String, Integer> requests = new HashMap<>();
        demo.proxies.forEach((name, proxy) -> {
            requests.put(name, proxy.gate.requests.get());
            proxy.connections.set(0);
        });
        awaitWitness(Duration.ofMillis(1200));
        long seconds = Duration.between(from, clock.instant()).toSeconds() + 1;
        demo.proxies.forEach((name, proxy) -> {
            int calls = Math.max(proxy.gate.requests.get() - requests.get(name), proxy.connections.get());
            boolean toldToStop = fault == Fault.NEW_TOKEN
                    || (fault == Fault.TOO_MANY_REQUESTS
                            && clock.instant().isBefore(began.plusSeconds(Gate.RETRY_AFTER_SECONDS)));
            softly.assertThat(calls)
                    .as("calls of %s in %d s", name, seconds)
                    .isLessThanOrEqualTo(toldToStop ? 0 : (int) seconds * MOST_CALLS_A_SECOND);
        });
    }

    private static void awaitWitness(Duration later) {
        Instant wanted = clock.instant().plus(later);
        awaitAll("carry on", List.of("witness"), source -> source.lastGood().isAfter(wanted));
    }

    private static void checkLastData(String name, Fault fault, Fleet struck, SoftAssertions softly) {
        Fleet fleet = engine.fleet();
        Fleet answered = lastAnswered.get(name);
        SourceStatus source = fleet.source(name).orElseThrow();
        Freshness freshness = Freshness.of(fleet);

        Instant lastSeen = answered.source(name).orElseThrow().lastGood();
        softly.assertThat(source.lastGood())
                .as(name)
                .isAfterOrEqualTo(lastSeen)
                .isEqualTo(struck.source(name).orElseThrow().lastGood());
        // A last answer may share one merge with the failure after it. Its rows are then first seen as old ones.
        Fleet before = lastSeen.equals(source.lastGood()) ? answered : struck;
        softly.assertThat(source.failingSince()).as(name).isNotNull();
        softly.assertThat(source.messages())
                .as(name)
                .extracting(Message::key)
                .isNotEmpty()
                .doesNotContain("source.internal");
        softly.assertThat(source.state() == SourceState.UNAUTHORIZED)
                .as("%s blames its token", name)
                .isEqualTo(fault == Fault.NEW_TOKEN);
        Set<String> kept = rows(fleet).map(Row::key).collect(Collectors.toSet());
        softly.assertThat(rowsOf(name, before).count()).as("rows of %s", name).isPositive();
        softly.assertThat(rowsOf(name, before).map(Row::key).filter(key -> !kept.contains(key)))
                .as("lost rows of %s", name)
                .isEmpty();
        softly.assertThat(rowsOf(name, fleet)
                        .filter(row -> !freshness.isStale(row))
                        .map(Row::key))
                .as("rows of %s that pass for fresh", name)
                .isEmpty();
        softly.assertThat(rowsOf("witness", fleet)).isNotEmpty().noneMatch(freshness::isStale);
    }

    /** Tenants are left out, since they are the sums of several sources. */
    private static Stream<? extends Row> rows(Fleet fleet) {
        return Stream.<Row>concat(
                Stream.of(RowKind.values())
                        .filter(kind -> kind != RowKind.TENANTS)
                        .flatMap(kind -> fleet.rows(kind).stream()),
                fleet.foreignAlerts().stream());
    }

    private static Stream<? extends Row> rowsOf(String source, Fleet fleet) {
        return rows(fleet)
                .filter(row -> row.origins().stream()
                        .anyMatch(origin -> origin.source().equals(source)));
    }

    private static void awaitAll(String what, List<String> names, Predicate<SourceStatus> condition) {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(names.stream()
                                .map(name -> engine.fleet().source(name).orElseThrow())
                                .filter(condition.negate())
                                .map(source -> source.name() + " " + source.state() + " " + source.messages()))
                        .as("sources that do not %s", what)
                        .isEmpty());
    }
}
