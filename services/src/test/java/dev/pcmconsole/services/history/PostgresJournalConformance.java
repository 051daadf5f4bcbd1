package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.store.Sql;
import dev.pcmconsole.services.store.StoreException;
import dev.pcmconsole.services.testing.RealPostgres;
import dev.pcmconsole.services.testing.TestClock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class PostgresJournalConformance extends JournalTest {
    @Override
    History emptyHistory() throws StoreException {
        RealPostgres.shared().empty();
        History team = Teams.as(RealPostgres.RECORDER, new TestClock(START));
        team.lease().orElseThrow().claim(Lease.Rank.WINDOW, KEEP);
        return team;
    }

    @Test
    void withReplayOffFollowersStillGetTheNewestMoment() throws Exception {
        site.next(START).writeTo(writer, new Operations.Retention(KEEP.keep(), KEEP.bytes(), Duration.ZERO));

        assertThat(history.journal().end()).map(Journal.End::time).hasValue(START);
    }

    @Test
    void overMaxSizeTheJournalGoesFirstButForTheHourThatFollowersNeed() throws Exception {
        Recorder events = new Recorder(history, null);
        events.takeOver(START);
        events.record(Fleets.failing(START, 1500), START, KEEP);
        Operations.Retention tight = new Operations.Retention(KEEP.keep(), history.database.use(Sql::bytesInUse));

        Instant now = START;
        for (int i = 0; i < 190; i++) {
            now = START.plusSeconds(30L * i);
            site.next(now).writeTo(writer, tight);
        }

        assertThat(writer.failure()).isEmpty();
        assertThat(history.journal().extent().recorded())
                .containsExactly(new Span(START.plus(Duration.ofMinutes(30)), now));
        assertThat(history.events(Instant.EPOCH, Scope.ALL, true, 9999)).hasSize(1500);
    }
}
