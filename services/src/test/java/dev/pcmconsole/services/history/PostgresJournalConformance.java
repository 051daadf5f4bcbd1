package dev.pcmconsole.services.history;

import dev.pcmconsole.services.store.StoreException;
import dev.pcmconsole.services.testing.RealPostgres;
import dev.pcmconsole.services.testing.TestClock;

class PostgresJournalConformance extends JournalTest {
    @Override
    History emptyHistory() throws StoreException {
        RealPostgres.shared().empty();
        History team = Teams.as(RealPostgres.RECORDER, new TestClock(START));
        team.lease().orElseThrow().claim(null);
        return team;
    }
}
