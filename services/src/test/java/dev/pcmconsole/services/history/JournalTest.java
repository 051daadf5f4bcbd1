package dev.pcmconsole.services.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.services.codec.Moment;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
    private static final Operations.Retention KEEP = Operations.DEFAULT.retention();
    private static final Instant START = TestSources.START;

    private final History history = new History(null, false, new TestClock(START), Message::key);
    private final JournalWriter writer = new JournalWriter(history);
    private final RandomSite site = new RandomSite(1);

    @AfterEach
    void close() {
        history.close();
    }

    @Property(tries = 12, seed = "3")
    void theFleetReplayedAtEachMomentEqualsTheOneThatWasLive(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        RandomSite any = new RandomSite(seed);
        List<RandomSite.Seen> live = new ArrayList<>();
        try (History own = new History(null, false, new TestClock(START), Message::key)) {
            JournalWriter recorder = new JournalWriter(own);
            Instant now = START;
            for (int step = 0; step < 90; step++) {
                // Now and then the recorder sleeps, or is started anew.
                now = now.plusMillis(2 + random.nextInt(random.nextInt(40) == 0 ? 900_000 : 59_000));
                recorder = random.nextInt(60) == 0 ? new JournalWriter(own) : recorder;
                live.add(any.next(now));
                live.get(step).writeTo(recorder, KEEP);
            }
            JournalReader reader = own.journal().reader();
            List<RandomSite.Seen> order = new ArrayList<>(live);
            Collections.shuffle(live, random);
            order.addAll(live.subList(0, 15));
            for (RandomSite.Seen seen : order) {
                JournalReader.Found found = reader.read(seen.time());
                assertThat(found.moment().fleet()).isEqualTo(seen.fleet());
                assertThat(found.moment().recent()).isEqualTo(seen.moment().recent());
                assertThat(found.allSamples()).isTrue();
            }
        }
    }

    @Test
    void aMomentHoldsUntilTheNextAndAPauseIsAGapThatNamesItsEnds() throws Exception {
        List<RandomSite.Seen> live = record(START, 2);
        record(START.plusSeconds(600), 1);

        assertThat(fleetAt(START.plusSeconds(29))).isEqualTo(live.get(0).fleet());
        assertUnrecorded(
                START.plusSeconds(31),
                Message.of(
                        "replay.nearestTwo",
                        Message.of("replay.nothingAt", START.plusSeconds(31)),
                        START.plusSeconds(30),
                        START.plusSeconds(600)));
    }

    @Test
    void aStepPassesOverMomentsInWhichOnlyFiguresChanged() throws Exception {
        RandomSite.Seen first = record(START, 1).get(0);
        Fleet same =
                FleetBuilder.builder(first.fleet()).time(START.plusSeconds(10)).build();
        writer.write(
                Moment.of(same, first.moment().readings(), TenantAliases.NONE, RecentPast.NONE),
                same,
                same.time(),
                KEEP);
        record(START.plusSeconds(20), 1);

        assertThat(fleetAt(same.time()).time()).isEqualTo(same.time());
        assertThat(history.journal().change(START, true)).hasValue(START.plusSeconds(20));
        assertThat(history.journal().change(START.plusSeconds(20), false)).hasValue(START);
        assertThat(history.journal().change(START.plusSeconds(20), true)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"readings", "samples"})
    void aDamagedStretchIsAGapAndTheRestPlays(String column) throws Exception {
        List<RandomSite.Seen> live = record(START, 130);
        JournalTable.Head chunk = history.database
                .use(sql -> JournalTable.at(sql, live.get(90).time()))
                .orElseThrow();
        history.database.use(sql -> {
            byte[] bytes = sql.list(
                            "SELECT " + column + " FROM journal WHERE id = ?", row -> row.getBytes(1), chunk.id())
                    .get(0);
            bytes[bytes.length / 2] ^= 1;
            sql.run("UPDATE journal SET " + column + " = ? WHERE id = ?", bytes, chunk.id());
            return true;
        });
        Instant nextKeyframe = START.plus(Duration.ofHours(1));

        for (RandomSite.Seen seen : live) {
            if (seen.time().isBefore(chunk.span().from())) {
                assertThat(fleetAt(seen.time())).isEqualTo(seen.fleet());
            } else if (seen.time().isBefore(nextKeyframe)) {
                assertThat(catchThrowableOfType(HistoryException.class, () -> fleetAt(seen.time()))
                                .reason()
                                .arguments())
                        .contains(Message.of("replay.damagedAt", seen.time()), nextKeyframe);
            } else {
                JournalReader.Found found = history.journal().reader().read(seen.time());
                assertThat(found.moment().readings()).isEqualTo(seen.moment().readings());
                assertThat(found.allSamples()).isEqualTo(column.equals("readings"));
            }
        }
        assertThat(history.journal().extent().recorded()).hasSize(2);
        assertThat(history.journal().extent().notes()).containsExactly(Message.of("replay.partlyDamaged"));
    }

    @Test
    void aBrokenPageOfTheJournalCostsOnlyItsSegment(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("history.sqlite");
        List<RandomSite.Seen> live = new ArrayList<>();
        long offset;
        try (History own = new History(file, false, new TestClock(START), Message::key)) {
            new Recorder(own, null).record(Fleets.failing(START, 20), START, KEEP);
            JournalWriter recorder = new JournalWriter(own);
            for (int i = 0; i < 70; i++) {
                live.add(site.next(START.plusSeconds(30L * i)));
                live.get(i).writeTo(recorder, KEEP);
            }
            offset = own.database.use(
                    sql -> sql.number(
                            "SELECT (pageno - 1) * pgsize FROM dbstat WHERE name = 'journal' AND pagetype = 'leaf' ORDER BY path"));
        }
        try (RandomAccessFile pages = new RandomAccessFile(file.toFile(), "rw")) {
            pages.seek(offset);
            pages.writeInt(Integer.MAX_VALUE);
        }

        try (History own = new History(file, false, new TestClock(START), Message::key)) {
            Operations.Retention brief = new Operations.Retention(KEEP.keep(), KEEP.bytes(), Duration.ofMinutes(3));
            site.next(START.plusSeconds(30 * 70)).writeTo(new JournalWriter(own), brief);

            assertThat(own.events(Instant.EPOCH, Scope.ALL, true, 99)).hasSize(20);
            assertThat(own.problem()).map(Message::key).hasValue("history.damaged");
            assertThat(own.journal().reader().read(live.get(69).time()).moment().readings())
                    .isEqualTo(live.get(69).moment().readings());
        }
    }

    @Test
    void afterTheClockWentBackTheLaterRecordingIsShownAndThatIsSaid() throws Exception {
        List<RandomSite.Seen> first = record(START, 10);
        List<RandomSite.Seen> second = record(START.plusSeconds(100), 2);

        assertThat(fleetAt(START.plusSeconds(120))).isEqualTo(second.get(0).fleet());
        assertThat(fleetAt(START.plusSeconds(240))).isEqualTo(first.get(8).fleet());
        assertThat(history.journal().extent().notes())
                .containsExactly(Message.of("replay.clockWentBack", START.plusSeconds(270), START.plusSeconds(100)));
    }

    @Test
    void aFullDiskIsSaidAndLosesNothingOnceThereIsRoom() throws Exception {
        history.database.use(sql -> sql.number("PRAGMA max_page_count = 1"));
        List<RandomSite.Seen> live = record(START, 40);
        assertThat(writer.failure()).hasValue(Message.of("replay.unwritten", Message.of("history.diskFull")));

        history.database.use(sql -> sql.number("PRAGMA max_page_count = 100000"));
        record(START.plusSeconds(1200), 1);

        assertThat(writer.failure()).isEmpty();
        for (RandomSite.Seen seen : live) {
            assertThat(fleetAt(seen.time())).isEqualTo(seen.fleet());
        }
    }

    @Test
    void onADiskThatStaysFullTheOldestSegmentsMakeRoomForTheNewest() throws Exception {
        record(START, 190);
        history.database.use(sql -> sql.number("PRAGMA max_page_count = 1"));

        List<RandomSite.Seen> later = record(START.plusSeconds(30 * 190), 60);

        assertThat(history.journal().extent().recorded().get(0).from()).isAfter(START);
        assertThat(fleetAt(later.get(55).time()).tasks())
                .isEqualTo(later.get(55).fleet().tasks());
    }

    @Test
    void whatIsOlderThanReplayGoesAndWithZeroAllOfIt() throws Exception {
        record(START, 70);
        Instant now = START.plus(Duration.ofMinutes(91));

        site.next(now).writeTo(writer, new Operations.Retention(KEEP.keep(), KEEP.bytes(), Duration.ofHours(1)));
        assertThat(history.journal().extent().recorded().get(0).from()).isEqualTo(START.plus(Duration.ofMinutes(30)));

        site.next(now).writeTo(writer, new Operations.Retention(KEEP.keep(), KEEP.bytes(), Duration.ZERO));
        assertThat(history.journal().extent().recorded()).isEmpty();
    }

    @Test
    void overMaxSizeTheJournalGoesBeforeAnyEvent() throws Exception {
        Recorder events = new Recorder(history, null);
        events.record(Fleets.failing(START, 1500), START, KEEP);
        long without = history.database.use(Tables::bytesInUse);
        record(START, 130);
        Instant now = START.plusSeconds(30 * 130);

        events.record(
                Fleet.empty(now),
                now,
                new Operations.Retention(KEEP.keep(), history.database.use(Tables::bytesInUse) - 1));
        assertThat(history.journal().extent().recorded().get(0).from()).isEqualTo(START.plus(Duration.ofMinutes(30)));

        site.next(now).writeTo(writer, new Operations.Retention(KEEP.keep(), without - 1));
        assertThat(history.journal().extent().recorded()).isEmpty();
        assertThat(writer.failure()).hasValue(Message.of("replay.noRoom"));
        assertThat(history.events(Instant.EPOCH, Scope.ALL, true, 9999))
                .filteredOn(event -> event.state().equals("failed"))
                .hasSize(1500);
    }

    @Test
    void aLaterFormatIsLeftAloneAndSaid() throws Exception {
        record(START, 1);
        history.database.use(sql -> {
            sql.run("UPDATE journal SET format = 2");
            return true;
        });

        assertUnrecorded(START, Message.of("replay.noJournal", Message.of("replay.otherFormat")));
    }

    /** The file holds what format 1 made of twelve moments of a {@link RandomSite}. It must never be made anew. */
    @Test
    void theSampleOfFormatOneStillPlays() throws Exception {
        try (InputStream sample = getClass().getResourceAsStream("journal-1.sql")) {
            List<String> statements =
                    new String(sample.readAllBytes(), UTF_8).lines().toList();
            history.database.use(sql -> {
                for (String statement : statements) {
                    sql.run(statement);
                }
                return true;
            });
        }

        Fleet fleet = fleetAt(START.plusSeconds(330));

        assertThat(fleet.tasks())
                .extracting(task -> task.id() + " " + task.state())
                .containsExactly(
                        "12 PENDING", "5 FAILED", "9 RUNNING", "10 PENDING", "4 PENDING", "7 SUCCEEDED", "11 PENDING");
        assertThat(fleet.gpus())
                .extracting(card -> card.utilizationPercent() + " " + card.powerWatts() + " "
                        + card.pcie().total())
                .containsExactly(
                        "75.0 255.17875842188 3.735866497590315E8",
                        "49.0 173.3 9.590270008994596E8",
                        "45.0 122.4 6.735354877529213E8");
        assertThat(fleet.history().ring("gpus").frames()).hasSize(12);
        assertThat(fleet.alerts()).extracting(Alert::id).containsExactly("nodeDown:east");
    }

    /** Moments half a minute apart. */
    private List<RandomSite.Seen> record(Instant from, int count) {
        List<RandomSite.Seen> live = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            live.add(site.next(from.plusSeconds(30L * i)));
            live.get(i).writeTo(writer, KEEP);
        }
        return live;
    }

    private Fleet fleetAt(Instant time) throws HistoryException {
        return history.journal().reader().read(time).moment().fleet();
    }

    private void assertUnrecorded(Instant time, Message reason) {
        HistoryException failure = catchThrowableOfType(HistoryException.class, () -> fleetAt(time));
        assertThat(failure.reason()).isEqualTo(reason);
        assertThat(failure.isUnrecorded()).isTrue();
    }
}
