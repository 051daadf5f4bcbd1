package dev.pcmconsole.services.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.secret.SecretRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowingTest extends EngineFixture {
    private final FakeType.Server cards = metrics.server("cards");

    @BeforeEach
    void eastNamesItsServer() {
        hub.metricsUrls = Map.of("east", FakeType.url("cards"));
    }

    @Test
    void aMetricsUrlIsFollowedForAsLongAsItIsNamed() {
        start(coordinators.to("hub"));
        assertThat(status("east/metrics").followed()).isTrue();
        assertThat(engine.fleet().gpus()).extracting(Gpu::participantName).containsExactly("east");

        hub.failure = down();
        pass(30);
        assertThat(status("east/metrics").state()).isEqualTo(SourceState.OK);

        hub.failure = null;
        hub.metricsUrls = Map.of("east", "");
        pass(70);
        assertThat(engine.fleet().sources()).extracting(SourceStatus::name).containsExactly("hub");
        assertThat(engine.fleet().gpus()).isEmpty();
        assertThat(cards.closed).isEqualTo(1);
    }

    @Test
    void aFollowedServerGetsTheAuthorityButNoCredentials(@TempDir Path folder) throws IOException {
        hub.validToken = "the-secret";
        Path pem = folder.resolve("some.pem");
        start(coordinators
                .to("hub")
                .token(new SecretRef.InFile(Files.writeString(folder.resolve("token"), "the-secret")))
                .tls(new TlsFiles(pem, pem, pem)));

        assertThat(cards.opened)
                .extracting(Connection::token, Connection::tls)
                .containsExactly(tuple(null, new TlsFiles(pem, null, null)));
    }

    @Test
    void eachUrlIsPolledOnceHoweverManyNameIt() {
        hub.metricsUrls =
                Map.of("east", FakeType.url("cards"), "west", FakeType.url("cards") + "api/v1/query?query=up");
        start(coordinators.to("hub"), metrics.to("cards"), metrics.to("cards").name("again"));

        assertThat(cards.reads).hasSize(1);
        assertThat(engine.fleet().sources())
                .extracting(SourceStatus::name, SourceStatus::state)
                .containsExactly(
                        tuple("hub", SourceState.OK), tuple("cards", SourceState.OK), tuple("again", SourceState.OK));
    }

    @Test
    void oneUrlIsPolledOnceForEachTenantThatAHeaderNames() {
        start(
                metrics.to("cards").headers(Map.of("X-Scope-OrgID", "east")),
                metrics.to("cards").name("west").headers(Map.of("X-Scope-OrgID", "west")));

        assertThat(cards.reads).hasSize(2);
    }

    @Test
    void followingCanBeTurnedOff() {
        start(coordinators.to("hub").followMetricsUrls(false));

        assertThat(cards.opened).isEmpty();
    }

    @Test
    void anAddressThatIsNotHttpIsReportedAndNotOpened() {
        hub.metricsUrls = Map.of("east", "ftp://127.0.0.1/cards/");
        start(coordinators.to("hub"));

        assertThat(status("east/metrics").state()).isEqualTo(SourceState.ERROR);
        assertThat(cards.opened).isEmpty();
        assertThat(engine.firstRound()).isCompleted();
    }

    @Test
    void aCommandWaitsForFollowedSourcesAndTheirPastAndReadsOnce() {
        create(Appetite.once(RowKind.GPUS), time, coordinators.to("hub"));
        engine.start();
        pass(600);

        Fleet fleet = engine.firstRound().join();
        assertThat(fleet.history().mean(fleet.gpus(), GpuMetric.LOAD).size()).isGreaterThan(350);
        assertThat(List.of(hub.reads, cards.reads)).allMatch(reads -> reads.size() == 1);
        assertThat(time.isIdle()).isTrue();
    }

    @Test
    void aCommandLeavesAloneTheSourcesThatDoNotFeedItsKind() {
        create(Appetite.once(RowKind.TASKS), time, coordinators.to("hub"), metrics.to("cards"));
        engine.start();
        pass(2);

        assertThat(engine.firstRound().join().sources())
                .extracting(SourceStatus::name)
                .containsExactly("hub");
        assertThat(cards.opened).isEmpty();
    }

    @Test
    void anOutageIsFilledFromTheServersOwnPast() {
        start(metrics.to("cards"));
        cards.failure = down();
        pass(600);
        cards.failure = null;
        pass(120);

        assertThat(cards.pastsAsked).hasSize(2).startsWith(Duration.ofHours(1));
        assertThat(cards.pastsAsked.get(1)).isBetween(Duration.ofMinutes(10), Duration.ofMinutes(12));
        assertHasAnHourWithoutGaps();
    }

    @Test
    void aPastThatCannotBeReadIsANoteAndIsAskedForAgainLater() {
        cards.pastFailure = down();
        start(metrics.to("cards"));
        pass(240);
        assertThat(cards.pastsAsked).hasSize(1);
        assertThat(status("cards").state()).isEqualTo(SourceState.OK);
        assertThat(status("cards").notes()).containsExactly(Message.of("source.pastFailed", down().reason()));

        cards.pastFailure = null;
        pass(90);
        assertThat(status("cards").notes()).isEmpty();
        assertHasAnHourWithoutGaps();
    }

    private void assertHasAnHourWithoutGaps() {
        Series load = engine.fleet().history().mean(engine.fleet().gpus(), GpuMetric.LOAD);
        assertThat(load.statistics().getCount()).isEqualTo(load.size()).isGreaterThan(340);
    }

    @Test
    void aCommandOnCardsReadsTheSchedulersThatNameTheirHolders() {
        FakeType schedulers = new FakeType(SourceRole.SCHEDULER);
        schedulers.feeds = Set.of(RowKind.TASKS);
        create(Appetite.once(RowKind.GPUS), time, schedulers.to("cluster"), metrics.to("cards"));
        engine.start();
        pass(2);

        assertThat(schedulers.server("cluster").reads).hasSize(1);
    }

    @Test
    void aCommandReadsACoordinatorThatOnlyNamesItsParticipantButDoesNotDependOnIt() {
        coordinators.feeds = Set.of(RowKind.TASKS);
        create(
                Appetite.once(RowKind.GPUS),
                time,
                coordinators.to("hub"),
                metrics.to("cards").texts(Map.of("participant", "east")));
        engine.start();
        pass(2);

        assertThat(hub.reads).hasSize(1);
        assertThat(engine.firstRound().join().sourcesOf(RowKind.GPUS))
                .extracting(SourceStatus::name)
                .containsExactly("cards");
    }
}
