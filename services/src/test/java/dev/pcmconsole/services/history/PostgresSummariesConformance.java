package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.store.PostgresStore;
import dev.pcmconsole.services.store.Store;
import dev.pcmconsole.services.testing.RealPostgres;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgresSummariesConformance extends SummariesTest {
    @BeforeEach
    void empty() {
        RealPostgres.shared().empty();
    }

    @Override
    History openHistory() {
        return Teams.as(RealPostgres.RECORDER, clock);
    }

    @Override
    Store openStore(List<String> steps) {
        TeamStore team = RealPostgres.shared().store(RealPostgres.RECORDER);
        return new PostgresStore(team, Teams.credentialsOf(team, clock), PostgresStore.LIMITS, steps, false, clock);
    }

    @Test
    void aCopyIntoHoursThatAreSummedUpIsCountedAndAnOperatorSumsThemUpForAViewer() throws Exception {
        Console recorder = open();
        write(recorder, randomEvents(300, Duration.ofHours(9)));
        keep(recorder, KEEP);
        try (History file = new History(file(), false, clock, Message::key);
                History operator = Teams.as(RealPostgres.OPERATOR, clock);
                History viewer = Teams.as(RealPostgres.VIEWER, clock)) {
            write(new Console(file, null), randomEvents(300, Duration.ofHours(9)));
            assertThat(HistoryCopy.copy(file, recorder.history()).events()).isGreaterThan(290);
            assertAgree(viewer);
            recorder.recorder().close();
            Console standIn = new Console(operator, new Recorder(operator, null));
            claim(standIn);
            keep(standIn, KEEP);

            assertThat(number(standIn, "SELECT count(*) FROM summaries")).isGreaterThan(8);
            assertAgree(viewer);
        }
    }

    @Test
    void anHourIsNotSummedUpWithoutTheEventsThatAnotherTransactionIsAdding() throws Exception {
        Console console = open();
        write(console, randomEvents(50, Duration.ofHours(1)));
        List<Event> more = randomEvents(50, Duration.ofHours(1));
        clock.advance(Duration.ofHours(1));
        CompletableFuture<Void> summing = console.history()
                .database
                .use(sql -> sql.transaction(inside -> {
                    EventTable.write(inside, more);
                    CompletableFuture<Void> begun =
                            CompletableFuture.runAsync(() -> keep(console, KEEP), work -> new Thread(work).start());
                    await().until(() ->
                            begun.isDone() || number(console, "SELECT count(*) FROM pg_locks WHERE NOT granted") > 0);
                    return begun;
                }));
        summing.join();

        assertThat(number(console, "SELECT sum(succeeded + failed + cancelled + gone) FROM tallies"))
                .isEqualTo(number(console, "SELECT count(*) FROM events WHERE kind = 'tasks' AND state <> 'running'"));
    }
}
