package dev.pcmconsole.services.history;

import dev.pcmconsole.services.testing.RealPostgres;
import org.junit.jupiter.api.BeforeEach;

class PostgresHistoryConformance extends HistoryTest {
    @BeforeEach
    void empty() {
        RealPostgres.shared().empty();
    }

    @Override
    History openHistory() {
        return Teams.as(RealPostgres.RECORDER, clock);
    }

    @Override
    long size(Console console) throws HistoryException {
        return console.history().database.use(sql -> {
            sql.afterDeleting();
            return sql.bytesInUse();
        });
    }
}
