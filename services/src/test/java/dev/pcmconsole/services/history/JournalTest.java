package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.services.codec.Moment;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds in any store. {@link PostgresJournalConformance} runs the same tests on PostgreSQL. */
class JournalTest extends JournalFixture {
    @Property(tries = 12, seed = "3")
    void theFleetReplayedAtEachMomentEqualsTheOneThatWasLive(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        RandomSite any = new RandomSite(seed);
        List<RandomSite.Seen> live = new ArrayList<>();
        try (History own = emptyHistory()) {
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
                            "SELECT " + column + " FROM journal WHERE id = ?", row -> row.bytes(column), chunk.id())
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
    void afterTheClockWentBackTheLaterRecordingIsShownAndThatIsSaid() throws Exception {
        List<RandomSite.Seen> first = record(START, 10);
        List<RandomSite.Seen> second = record(START.plusSeconds(100), 2);

        assertThat(fleetAt(START.plusSeconds(120))).isEqualTo(second.get(0).fleet());
        assertThat(fleetAt(START.plusSeconds(240))).isEqualTo(first.get(8).fleet());
        assertThat(history.journal().extent().notes())
                .containsExactly(Message.of("replay.clockWentBack", START.plusSeconds(270), START.plusSeconds(100)));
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
}
