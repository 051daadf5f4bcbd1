package dev.pcmconsole.services.pcmrest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.Source;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagingTest extends FakeCoordinator {
    private static final int CAP = 100;

    /** Status by id, newest first. */
    private final NavigableMap<Integer, String> tasks = new ConcurrentSkipListMap<>(Comparator.reverseOrder());

    private volatile boolean tellsTotal = true;
    private volatile boolean offsetByAskedSize;
    private volatile boolean overlooksPageNumber;

    @BeforeEach
    void serveTasks() {
        answers.put(Route.TASKS, url -> {
            int asked = Integer.parseInt(url.queryParameter("pageSize"));
            int size = Math.min(CAP, asked);
            long before = overlooksPageNumber ? 0 : Long.parseLong(url.queryParameter("pageNum")) - 1;
            String list = tasks.entrySet().stream()
                    .skip(before * (offsetByAskedSize ? asked : size))
                    .limit(size)
                    .map(task -> "{'id':" + task.getKey() + ",'status':'" + task.getValue() + "'}")
                    .collect(Collectors.joining(","));
            return data("{'list':[" + list + "]" + (tellsTotal ? ",'total':" + tasks.size() : "") + "}");
        });
    }

    @ParameterizedTest
    @CsvSource({"true,false", "true,true", "false,false"})
    void aCappedListIsReadToItsEnd(boolean total, boolean byAskedSize) throws Exception {
        tellsTotal = total;
        offsetByAskedSize = byAskedSize;
        store(250);

        Report report = sources.open(connection()).read();

        assertThat(ids(report)).isEqualTo(List.copyOf(tasks.keySet()));
        assertThat(report.problems()).isEmpty();
    }

    @Test
    void aServerThatRepeatsItsFirstPageIsNotAskedForEver() throws Exception {
        overlooksPageNumber = true;
        store(2000);

        Report report = sources.open(connection()).read();

        assertThat(report.problems()).containsExactly(Message.of("rest.tasks.cut", 100, 2000L));
        assertThat(listCalls()).isEqualTo(3);
    }

    @Test
    void theNewestFiveThousandAreHeldAndALaterRoundIsCheap() throws Exception {
        store(6000);
        tasks.put(1500, "Running");
        Source source = sources.open(connection());
        assertThat(source.read().taskCaveats()).contains(Message.of("rest.tasks.part", 5000, 6000L));
        assertThat(listCalls()).isEqualTo(50);

        tasks.put(1500, "Failed");
        IntStream.rangeClosed(6001, 6130).forEach(id -> tasks.put(id, "Succeeded"));
        Report report = source.read();

        assertThat(listCalls())
                .as("two pages of new tasks, and the one with the running task")
                .isEqualTo(3);
        assertThat(ids(report)).isEqualTo(tasks.keySet().stream().limit(5000).toList());
        assertThat(report.tasks())
                .filteredOn(task -> task.state() != TaskState.SUCCEEDED)
                .extracting(Task::id, Task::state)
                .containsExactly(tuple("1500", TaskState.FAILED));
    }

    @Test
    void pagesWithUnfinishedTasksTakeTurnsAndADeletionIsNoticedWithinAMinute() throws Exception {
        store(1300);
        tasks.replaceAll((id, status) -> "Running");
        Source source = sources.open(connection());
        source.read();
        tasks.replaceAll((id, status) -> "Failed");
        listCalls();

        source.read();
        assertThat(listCalls()).isEqualTo(7);
        assertThat(source.read().tasks()).extracting(Task::state).containsOnly(TaskState.FAILED);

        tasks.remove(700);
        source.read();
        sources.clock.advance(Duration.ofMinutes(1));
        assertThat(ids(source.read())).hasSize(1299).doesNotContain(700);
    }

    @Test
    void detailsAreReadInPortionsAndAgainOnlyAfterAChange() throws Exception {
        store(80);
        answer(Route.TASK_DETAILS, "{'subTaskInfos':[{'clusterId':7,'clusterName':'gone','status':'Completed'}]}");
        Source source = sources.open(connection());

        assertThat(source.read().tasks())
                .filteredOn(task -> task.participant() != null)
                .hasSize(50);
        assertThat(source.read().tasks()).extracting(Task::participantName).containsOnly("gone");
        calls.clear();
        tasks.put(3, "Failed");
        source.read();
        assertThat(calls).containsOnlyOnce(Route.TASK_DETAILS);
    }

    private void store(int count) {
        IntStream.rangeClosed(1, count).forEach(id -> tasks.put(id, "Succeeded"));
    }

    private long listCalls() {
        long count = calls.stream().filter(Route.TASKS::equals).count();
        calls.clear();
        return count;
    }

    private static List<Integer> ids(Report report) {
        return report.tasks().stream().map(task -> Integer.valueOf(task.id())).toList();
    }
}
