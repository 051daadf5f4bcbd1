package dev.pcmconsole.services.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.store.Sql;
import dev.pcmconsole.services.testing.TestClock;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds only for a journal in a file. */
class JournalFileTest extends JournalFixture {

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

    @Test
    void overMaxSizeTheJournalGoesBeforeAnyEvent() throws Exception {
        Recorder events = new Recorder(history, null);
        events.record(Fleets.failing(START, 1500), START, KEEP);
        long without = history.database.use(Sql::bytesInUse);
        record(START, 130);
        Instant now = START.plusSeconds(30 * 130);

        events.record(
                Fleet.empty(now),
                now,
                new Operations.Retention(KEEP.keep(), history.database.use(Sql::bytesInUse) - 1));
        assertThat(history.journal().extent().recorded().get(0).from()).isEqualTo(START.plus(Duration.ofMinutes(30)));

        site.next(now).writeTo(writer, new Operations.Retention(KEEP.keep(), without - 1));
        assertThat(history.journal().extent().recorded()).isEmpty();
        assertThat(writer.failure()).hasValue(Message.of("replay.noRoom"));
        assertThat(history.events(Instant.EPOCH, Scope.ALL, true, 9999))
                .filteredOn(event -> event.state().equals("failed"))
                .hasSize(1500);
    }
}
