package dev.pcmconsole.services.pcmrest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What the source keeps from one round to the next. */
class RoundToRoundTest extends FakeCoordinator {
    private static final String RUNNING =
            "{'id':'1','status':'Running','startTime':'2026-03-02T07:00:00Z','runningTime':%d}";

    @Test
    void aRunningTaskStaysEqual() throws SourceException {
        Source source = sources.open(connection());
        answer(Route.TASKS, page(RUNNING.formatted(3600)));
        Task first = source.read().tasks().get(0);
        sources.clock.advance(Duration.ofSeconds(30));
        answer(Route.TASKS, page(RUNNING.formatted(3630)));

        Report second = source.read();

        assertThat(second.tasks().get(0)).isSameAs(first);
        assertThat(first.elapsedAt(second.time())).isEqualTo(3630);
    }

    @Test
    void aRequestedRefreshAlsoReadsWhatSeldomChanges() throws SourceException {
        answer(Route.ADAPTERS, page("{'id':'1','type':'1'}"));
        answer(Route.CLUSTERS, page("{'id':'7','adapterId':'1','name':'octopus'}"));
        answer(Route.TASKS, page(RUNNING.formatted(5)));
        answer(Route.TASK_DETAILS, "{'subTaskInfos':[]}");
        answer(Route.RESOURCES, "[]");
        Route[] seldom = {Route.RESOURCES, Route.BALANCE, Route.TASK_DETAILS};
        Source source = sources.open(connection());
        source.read();
        calls.clear();
        source.read();
        assertThat(calls).doesNotContain(seldom);

        source.expireCaches();
        source.read();

        assertThat(calls).contains(seldom);
    }

    @Test
    void twoTasksOfOneIdAreReported() throws SourceException {
        answer(Route.TASKS, page("{'id':'1','name':'a'}", "{'id':'1','name':'b'}", "{'id':'2'}", "{'id':'2'}"));

        Report report = sources.open(connection()).read();

        assertThat(report.tasks()).extracting(Task::name).containsExactly("a", "2");
        assertThat(report.problems()).containsExactly(Message.of("source.repeated", 1, Route.TASKS.path, "1"));
    }

    private static String page(String... records) {
        return "{'total':" + records.length + ",'list':[" + String.join(",", records) + "]}";
    }
}
