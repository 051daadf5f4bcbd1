package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.Thresholds;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.store.StoreException;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Consoles on one store, which is a file unless a subclass opens another. */
abstract class StoreFixture {
    static final Operations.Retention KEEP = Operations.DEFAULT.retention();

    @TempDir
    Path folder;

    final TestClock clock = new TestClock(TestSources.START);
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    record Console(History history, Recorder recorder) {}

    Path file() {
        return folder.resolve("odd ?#% 名/history.sqlite");
    }

    History openHistory() {
        return new History(file(), false, clock, Message::key);
    }

    /** What the store takes on the disk, as far as {@code maxSize} bounds it. */
    long size(Console console) throws IOException, HistoryException {
        return Files.size(file());
    }

    /** It has the turn to record, unless another that is still open has. */
    final Console open() {
        History history = openHistory();
        Console console = new Console(history, new Recorder(history, file()));
        opened.push(history);
        opened.push(console.recorder());
        claim(console);
        return console;
    }

    /** Returns the alerts that an earlier leader of a team left firing. */
    final List<Alert> claim(Console console) {
        try {
            if (console.history().lease().isPresent()) {
                console.history().lease().get().claim(Lease.Rank.WINDOW, KEEP);
            }
            return console.recorder().takeOver(clock.instant()).orElse(List.of());
        } catch (StoreException | HistoryException e) {
            throw new AssertionError(e);
        }
    }

    @AfterEach
    final void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    final void minute(Console console, int failures) {
        console.recorder().record(Fleets.failing(clock.instant(), failures), clock.instant(), KEEP);
        clock.advance(Duration.ofMinutes(1));
    }

    static List<Event> events(Console console) throws HistoryException {
        return console.history().events(Instant.EPOCH, Scope.ALL, true, 1_000_000);
    }

    static void run(Console console, String statement) throws HistoryException {
        console.history().database.use(sql -> {
            sql.run(statement);
            return true;
        });
    }

    /** One round in which the only node has that state. */
    final void judge(Console console, AlertBook book, NodeState state) {
        Instant now = clock.instant();
        Fleet fleet = Fleets.at(now).nodes(List.of(Fleets.node(state))).build();
        console.recorder().note(book.advance(fleet, Thresholds.DEFAULT, now));
        console.recorder().record(fleet.withAlerts(book.alerts(Map.of(), now)), now, KEEP);
    }
}
