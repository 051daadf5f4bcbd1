package dev.pcmconsole.services.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.ConfigException;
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
    private static final List<String> OVER_TLS =
            List.of("grpc", "rest", "slurm", "prometheus", "hypervisor", "kubernetes", "hypervisors", "alertmanager");

    private static final List<String> ALL = Stream.concat(OVER_TLS.stream(), ProxiedLoginNode.CONNECTIONS.stream())
            .toList();

    /** Far below the three minutes after which a refused token is tried again anyway. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** A failing round may try a few routes, and rounds are at least a second apart. */
    private static final int MOST_CALLS_A_SECOND = 5;

    private static final ShiftedClock clock = new ShiftedClock();
    private static final ShiftedClock serversClock = new ShiftedClock();
    private static final ThreadScheduler scheduler = new ThreadScheduler();
    private static final Set<SourceState> witnessed = ConcurrentHashMap.newKeySet();
    private static ProxiedDemo demo;
    private static ProxiedLoginNode login;
    private static Engine engine;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        demo = new ProxiedDemo(folder, serversClock);
        login = new ProxiedLoginNode(folder, demo.url("ridgeway-gpus").replace("ridgeway", "chengpu"));
        // Cold code may miss the short time limits, and Kubernetes would then take a refusal for its server's start.
        engine = newEngine();
        engine.start();
        engine.firstRound().join();
        awaitAll("warm up", ALL, source -> source.state() == SourceState.OK);
        engine.close();

        engine = newEngine();
        engine.subscribe(
                fleet -> witnessed.add(fleet.source("witness").orElseThrow().state()));
        engine.start();
        engine.firstRound().join();
    }

    private static Engine newEngine() throws ConfigException {
        SourceOpener opener =
                new SourceOpener(clock, Map.of(), new ReplyLimits(4_000_000, Duration.ofSeconds(2), 20_000));
        Appetite present = new Appetite(Appetite.LIVE.kinds(), Set.of(), true);
        return new Engine(demo.config(demo.yaml() + login.yaml()), present, opener, new PrometheusType(), scheduler);
    }

    @AfterAll
    static void stop() {
        engine.close();
        scheduler.close();
        login.close();
        demo.close();
    }

    @BeforeEach
    void allIsWell() {
        awaitAll("start well", ALL, source -> source.state() == SourceState.OK);
        witnessed.clear();
    }

    @Order(1)
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
    void aSourceKeepsItsDataAsOldAsksSparinglyAndRecovers(Fault fault) throws IOException {
        List<String> names = Stream.concat(OVER_TLS.stream(), ProxiedLoginNode.struckBy(fault).stream())
                .toList();
        SoftAssertions softly = new SoftAssertions();
        try {
            Fleet well = lastGoodFleet();
            Instant began = clock.instant();
            demo.begin(fault);
            login.begin(fault);
            // A log-in that is cut first shows as lost, and only the next try is refused.
            awaitAll(
                    "fail",
                    names,
                    source -> fault == Fault.NEW_TOKEN
                            ? source.state() == SourceState.UNAUTHORIZED
                            : source.state().failing());
            Fleet struck = engine.fleet();
            checkPace(fault, began, softly);
            names.forEach(name -> checkLastData(name, fault, well, struck, softly));
            if (fault == Fault.CHANGED_CERTIFICATE) {
                awaitAll(
                        "name the key",
                        ProxiedLoginNode.CONNECTIONS,
                        source -> source.messages().toString().contains("ssh.changedKey"));
            }
        } finally {
            serversClock.catchUp();
            demo.end(fault);
            login.end(fault);
            if (fault == Fault.NEW_TOKEN) {
                // A hypervisor is sent no token, so nothing can tell it before its next try.
                engine.refresh("hypervisor");
            }
            if (fault == Fault.NEW_TOKEN || fault == Fault.CHANGED_CERTIFICATE) {
                refreshRefusedLogIns();
            }
        }
        softly.assertAll();
        awaitAll("recover", ALL, source -> source.state() == SourceState.OK);
        assertThat(witnessed).containsExactly(SourceState.OK);
    }

    @Order(2)
    @Test
    void afterSleepEverySourceIsReadAgainAndNoDeadWatchIsTrusted() throws Exception {
        demo.proxies.values().forEach(FaultProxy::forgetConnections);
        login.proxy.forgetConnections();
        int before = demo.proxies.get("kubernetes").gate.requests.get();
        serversClock.jump(Duration.ofMinutes(20));
        clock.jump(Duration.ofMinutes(20));

        awaitReadAfterJump();
        Report truth;
        try (SourceOpener.Opened fresh = new SourceOpener(clock, Map.of(), ReplyLimits.STANDARD)
                .open(engine.source("kubernetes").orElseThrow().connection())) {
            truth = fresh.source().read();
        }
        assertThat(SourceRows.of("kubernetes", engine.fleet())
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

    /** The servers stand still from here on, so that an answer which slips in before the fault has the same rows. */
    private static Fleet lastGoodFleet() {
        serversClock.standStill();
        // The first round to end may have begun earlier.
        for (int round = 0; round < 2; round++) {
            Instant now = clock.instant();
            awaitAll(
                    "be read",
                    ALL,
                    source -> source.state() == SourceState.OK
                            && source.lastGood().isAfter(now));
        }
        return engine.fleet();
    }

    /** By itself, a log-in that was refused is tried only once an hour. */
    private static void refreshRefusedLogIns() {
        await().atMost(PATIENCE).pollInterval(Duration.ofSeconds(1)).until(() -> {
            List<String> failing = ProxiedLoginNode.CONNECTIONS.stream()
                    .filter(name ->
                            engine.fleet().source(name).orElseThrow().state().failing())
                    .toList();
            failing.forEach(engine::refresh);
            return failing.isEmpty();
        });
    }

    private static void awaitReadAfterJump() {
        Instant jumped = clock.instant();
        awaitAll(
                "be read again",
                Stream.concat(ALL.stream(), Stream.of("witness", "sleeper")).toList(),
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
        Map<String, FaultProxy> proxies = new HashMap<>(demo.proxies);
        proxies.put("ssh", login.proxy);
        int tunnelled = login.behind.requests.get();
        proxies.forEach((name, proxy) -> {
            requests.put(name, proxy.gate.requests.get());
            proxy.connections.set(0);
        });
        awaitWitness(Duration.ofMillis(1200));
        long seconds = Duration.between(from, clock.instant()).toSeconds() + 1;
        Map<String, Integer> made = new HashMap<>(Map.of("tunnel", login.behind.requests.get() - tunnelled));
        proxies.forEach((name, proxy) ->
                made.put(name, Math.max(proxy.gate.requests.get() - requests.get(name), proxy.connections.get())));
        made.forEach((name, calls) -> {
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

    /** {@code well} is from before the fault, and {@code struck} from when every source had first failed. */
    private static void checkLastData(String name, Fault fault, Fleet well, Fleet struck, SoftAssertions softly) {
        Fleet fleet = engine.fleet();
        SourceStatus source = fleet.source(name).orElseThrow();
        Freshness freshness = Freshness.of(fleet);

        softly.assertThat(source.lastGood())
                .as(name)
                .isAfterOrEqualTo(well.source(name).orElseThrow().lastGood())
                .isEqualTo(struck.source(name).orElseThrow().lastGood());
        softly.assertThat(source.failingSince()).as(name).isNotNull();
        softly.assertThat(source.messages())
                .as(name)
                .extracting(Message::key)
                .isNotEmpty()
                .doesNotContain("source.internal");
        softly.assertThat(source.state() == SourceState.UNAUTHORIZED)
                .as("%s blames its token", name)
                .isEqualTo(fault == Fault.NEW_TOKEN);
        Set<String> kept = SourceRows.keys(name, fleet);
        softly.assertThat(SourceRows.keys(name, well)).as("rows of %s", name).isNotEmpty();
        softly.assertThat(SourceRows.keys(name, well).stream().filter(key -> !kept.contains(key)))
                .as("lost rows of %s", name)
                .isEmpty();
        softly.assertThat(SourceRows.of(name, fleet)
                        .filter(row -> !freshness.isStale(row))
                        .map(Row::key))
                .as("rows of %s that pass for fresh", name)
                .isEmpty();
        softly.assertThat(SourceRows.of("witness", fleet)).isNotEmpty().noneMatch(freshness::isStale);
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
