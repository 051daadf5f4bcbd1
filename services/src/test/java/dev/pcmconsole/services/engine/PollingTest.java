package dev.pcmconsole.services.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.secret.SecretRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PollingTest extends EngineFixture {
    @Test
    void roundsComeAtTheRefreshRateAndFindABeat() {
        start(coordinators.to("hub"));
        pass(600);

        assertThat(hub.pauses())
                .hasSizeGreaterThan(50)
                .allMatch(pause -> pause.toMillis() >= 9000 && pause.toMillis() <= 11_000);
        assertThat(hub.pauses().subList(10, 50)).containsOnly(Duration.ofSeconds(10));
    }

    @Test
    void aSourceThatJoinsLaterComesToReadWithTheOthers() {
        start(coordinators.to("hub"));
        pass(34);
        engine.reconfigure(config(coordinators.to("hub"), coordinators.to("later")));
        pass(200);
        List<Fleet> fleets = new ArrayList<>();
        engine.subscribe(fleets::add);
        pass(100);

        assertThat(fleets)
                .hasSizeBetween(9, 11)
                .allSatisfy(fleet -> assertThat(fleet.sources())
                        .allMatch(
                                source -> source.lastGood().isAfter(fleet.time().minusSeconds(1))));
    }

    @Test
    void aSlowServerHasOneRoundAtATimeAndRestsAfterIt() {
        hub.whileReading = () -> pass(25);
        start(coordinators.to("hub"));
        pass(600);

        assertThat(hub.pauses()).isNotEmpty().allMatch(pause -> pause.toSeconds() >= 25 + 45);
    }

    @Test
    void theBackOffGrowsToAMinuteAndNeverGivesUp() {
        hub.failure = down();
        start(coordinators.to("hub"));
        pass(Duration.ofDays(1).toSeconds());

        List<Duration> pauses = hub.pauses();
        assertThat(pauses.subList(0, 4)).isSorted().first().matches(pause -> pause.toSeconds() <= 11);
        assertThat(pauses.subList(3, pauses.size()))
                .hasSizeGreaterThan(1300)
                .allMatch(pause -> pause.toSeconds() >= 54 && pause.toSeconds() <= 66);
        assertThat(Set.copyOf(pauses)).hasSizeGreaterThan(100);

        hub.failure = null;
        pass(90);
        assertThat(status("hub"))
                .extracting(SourceStatus::state, SourceStatus::failingSince)
                .containsExactly(SourceState.OK, null);
        assertThat(hub.pauses()).last().matches(pause -> pause.toSeconds() <= 11);
    }

    @Test
    void theLastDataStaysThroughAFailureWithItsDate() {
        hub.metricsUrls = Map.of("east", "");
        start(coordinators.to("hub"));
        hub.failure = down();
        pass(300);

        assertThat(status("hub"))
                .extracting(
                        SourceStatus::state, SourceStatus::lastGood, SourceStatus::failingSince, SourceStatus::messages)
                .containsExactly(SourceState.UNREACHABLE, hub.reads.get(0), hub.reads.get(1), List.of(down().reason()));
        assertThat(engine.fleet().participants()).singleElement().matches(Freshness.of(engine.fleet())::isStale);
    }

    @Test
    void aBugInASourceMarksItAloneAndPollingGoesOn() {
        hub.whileReading = () -> {
            throw new StackOverflowError();
        };
        start(coordinators.to("hub"), coordinators.to("other"));
        assertThat(engine.fleet().sources())
                .extracting(SourceStatus::state)
                .containsExactly(SourceState.ERROR, SourceState.OK);

        hub.whileReading = () -> {};
        pass(12);
        assertThat(status("hub").state()).isEqualTo(SourceState.OK);
    }

    @Test
    void aRefusedTokenIsTriedEveryFewMinutesOrAsSoonAsItChanges(@TempDir Path folder) throws IOException {
        Path token = Files.writeString(folder.resolve("token"), "old-secret");
        hub.validToken = "new-secret";
        start(coordinators.to("hub").token(new SecretRef.InFile(token)));
        pass(400);

        assertThat(hub.pauses()).hasSize(2).allMatch(pause -> pause.toMinutes() == 3);
        assertThat(status("hub").state()).isEqualTo(SourceState.UNAUTHORIZED);
        assertThat(status("hub").messages().toString()).contains("refused").doesNotContain("old-secret");

        Files.writeString(token, "new-secret\n");
        pass(12);
        assertThat(status("hub").state()).isEqualTo(SourceState.OK);
    }

    @Test
    void refreshOnDemandCutsABackOffShortAndManyRequestsShareARound() {
        hub.failure = down();
        start(coordinators.to("hub").refresh(Duration.ofHours(1)));
        hub.failure = null;

        IntStream.range(0, 20).forEach(press -> engine.refresh());
        pass(5);

        assertThat(hub.reads).hasSize(2);
        assertThat(status("hub").state()).isEqualTo(SourceState.OK);
    }

    @Test
    void aRefreshDuringARoundGivesOneMoreAfterIt() {
        hub.whileReading = () -> {
            hub.whileReading = () -> {};
            engine.refresh("hub");
            engine.refresh("hub");
            pass(3);
        };
        start(coordinators.to("hub"));
        pass(5);

        assertThat(hub.pauses()).containsExactly(Duration.ofSeconds(4));
    }

    @Test
    void aHangingSourceDelaysNoOther() {
        Semaphore release = new Semaphore(0);
        hub.whileReading = release::acquireUninterruptibly;
        try (ThreadScheduler threads = new ThreadScheduler()) {
            create(
                    Appetite.LIVE,
                    threads,
                    coordinators.to("hub"),
                    coordinators.to("other").refresh(Duration.ofMillis(20)));
            engine.start();

            await().until(() -> coordinators.server("other").reads.size() > 3
                    && status("other").state() == SourceState.OK);
            assertThat(status("hub").state()).isEqualTo(SourceState.LOADING);
            assertThat(engine.firstRound()).isNotDone();

            release.release();
            await().until(() -> engine.firstRound().isDone());
        }
    }

    @Test
    void reconfiguringTouchesOnlyTheConnectionsThatChanged() {
        start(coordinators.to("hub"), coordinators.to("edited"), coordinators.to("removed"));

        engine.reconfigure(config(
                coordinators.to("added"),
                coordinators.to("hub").line(9),
                coordinators.to("edited").readOnly(true)));
        pass(2);

        assertThat(engine.fleet().sources()).extracting(SourceStatus::name).containsExactly("added", "hub", "edited");
        assertThat(engine.fleet().sources()).allMatch(source -> source.state() == SourceState.OK);
        assertThat(hub.reads).hasSize(1);
        assertThat(status("edited").readOnly()).isTrue();
        pass(60);
        assertThat(coordinators.server("removed").reads).hasSize(1);
        assertThat(Stream.of("hub", "edited", "removed").map(name -> coordinators.server(name).closed))
                .containsExactly(0, 1, 1);
    }

    @Test
    void aClosedEngineLeavesNothingRunning() {
        start(coordinators.to("hub"));
        engine.close();
        engine.refresh();
        pass(60);

        assertThat(hub.reads).hasSize(1);
        assertThat(time.isIdle()).isTrue();
    }

    @Test
    void aListenerThatFailsCostsNoOtherItsFleet() {
        List<Fleet> heard = new ArrayList<>();
        create(Appetite.LIVE, time, coordinators.to("hub"));
        engine.subscribe(fleet -> {
            throw new IllegalStateException("a view's bug");
        });
        engine.subscribe(heard::add);
        engine.start();
        pass(2);

        assertThat(heard).last().isSameAs(engine.fleet());
        assertThat(engine.firstRound()).isCompleted();
    }

    @Test
    void aFullRecordIsRedactedAndItsFailureIsAMessage(@TempDir Path folder) throws IOException {
        hub.validToken = "the-secret";
        hub.metricsUrls = Map.of("east", "");
        start(coordinators
                .to("hub")
                .token(new SecretRef.InFile(Files.writeString(folder.resolve("token"), "the-secret"))));
        RecordReader reader = new RecordReader(engine);
        Participant east = engine.fleet().participants().get(0);

        assertThat(reader.hasRecords(RowKind.NODES, east)).isFalse();
        assertThat(reader.read(RowKind.PARTICIPANTS, east).get(0).facts())
                .containsExactly(new Fact("comment", "knows " + Masking.MASK));
        hub.failure = down();
        assertThat(reader.read(RowKind.PARTICIPANTS, east))
                .containsExactly(new RecordReader.Result("hub", List.of(), down().reason()));
    }

    @Test
    void aJumpOfTheClockHasEvenASlowSourceReadAgain() {
        start(coordinators.to("hub").refresh(Duration.ofDays(1)));
        Instant first = status("hub").lastGood();
        pass(600);
        assertThat(status("hub").lastGood()).isEqualTo(first);

        clock.advance(Duration.ofHours(8));
        pass(10);
        assertThat(status("hub").lastGood()).isAfter(first.plus(Duration.ofHours(8)));
    }

    @Test
    void routineRoundsShareAMergeButAFailureIsShownAtOnce() {
        start(IntStream.range(0, 20)
                .mapToObj(i -> coordinators.to(i == 0 ? "hub" : "other" + i))
                .toArray(ConnectionBuilder[]::new));
        List<Fleet> fleets = new ArrayList<>();
        engine.subscribe(fleets::add);
        pass(600);
        assertThat(fleets).as("merges of 1,200 rounds").hasSizeBetween(55, 70);

        hub.failure = down();
        pass(15);
        Fleet first = fleets.stream()
                .filter(fleet -> fleet.source("hub").orElseThrow().state().failing())
                .findFirst()
                .orElseThrow();
        assertThat(Duration.between(status("hub").failingSince(), first.time()))
                .isLessThanOrEqualTo(Duration.ofMillis(100));
    }

    @Test
    void onlyARequestedRefreshExpiresWhatASourceKeeps() {
        start(coordinators.to("hub"));
        pass(60);
        assertThat(hub.expired).isZero();

        engine.refresh();
        pass(60);

        assertThat(hub.expired).isEqualTo(1);
    }
}
