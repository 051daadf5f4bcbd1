package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A journal and a site to record into it. The store is in memory unless a subclass opens another. */
abstract class JournalFixture {
    static final Operations.Retention KEEP = Operations.DEFAULT.retention();
    static final Instant START = TestSources.START;

    final RandomSite site = new RandomSite(1);
    History history;
    JournalWriter writer;

    /** An empty history, into which this console may record. */
    History emptyHistory() throws Exception {
        return new History(null, false, new TestClock(START), Message::key);
    }

    @BeforeEach
    final void open() throws Exception {
        history = emptyHistory();
        writer = new JournalWriter(history);
    }

    @AfterEach
    final void close() {
        history.close();
    }

    /** Moments half a minute apart. */
    final List<RandomSite.Seen> record(Instant from, int count) {
        List<RandomSite.Seen> live = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            live.add(site.next(from.plusSeconds(30L * i)));
            live.get(i).writeTo(writer, KEEP);
        }
        return live;
    }

    final Fleet fleetAt(Instant time) throws HistoryException {
        return history.journal().reader().read(time).moment().fleet();
    }

    final void assertUnrecorded(Instant time, Message reason) {
        HistoryException failure = catchThrowableOfType(HistoryException.class, () -> fleetAt(time));
        assertThat(failure.reason()).isEqualTo(reason);
        assertThat(failure.isUnrecorded()).isTrue();
    }
}
