package dev.pcmconsole.services.pcmrest;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.testing.TestSources;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OddRepliesTest extends FakeCoordinator {
    private static final String CLUSTERS =
            "{'total':1,'list':[{'id':'7','adapterId':'1','name':'octopus','ak':'quince-4711','server':'https://me:pear@east/?k=plum'}]}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            401 | ``                                 | UNAUTHORIZED | source.refusedCredentials
            400 | {'code':100003,'msg':'token失效'}   | UNAUTHORIZED | rest.refusedToken
            200 | {'code':500,'msg':'no database'}   | ERROR        | rest.refused
            200 | {'success':false,'errorMsg':'no'}  | ERROR        | rest.refused
            200 | <html>Sign in</html>               | ERROR        | source.html
            200 | {'code':200,'data':{'list':'x'}}   | ERROR        | rest.noList
            200 | {'error':'unauthorized'}           | ERROR        | rest.refused
            200 | {'code':200,'data':{'error':'no'}} | ERROR        | rest.refused
            200 | {}                                 | ERROR        | rest.noList
            200 | null                               | ERROR        | source.unexpectedReply
            200 | {'code':'401','msg':'expired'}     | ERROR        | rest.noList
            200 | {'code':200,'data':'ok'}           | ERROR        | rest.noList
            200 | {'code':200,'data':{'rows':[{}]}}  | ERROR        | rest.noList
            200 | {'code':200,'data':{'total':3}}    | ERROR        | rest.emptyPage
            200 | {'code':200,'data':{'list':[       | ERROR        | source.cut
            503 | Request Timeout                    | ERROR        | source.unexpectedReply
            404 | 404 page not found                 | ERROR        | rest.noRoutes
            """)
    void aServerThatGivesNoListFailsWithItsCause(int status, String body, SourceState state, String key) {
        Stream.of(Route.values()).forEach(route -> answers.put(route, url -> reply(status, body)));

        assertFails(state, key, sources.open(connection())::read);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            200 | ``                         | DONE
            200 | null                       | DONE
            200 | {'code':200,'data':null}   | DONE
            200 | {'error':'unauthorized'}   | FAILED
            200 | {'message':'Sign in'}      | UNKNOWN
            400 | bad id                     | FAILED
            405 | ``                         | FAILED
            413 | ``                         | FAILED
            200 | <html>Sign in</html>       | UNKNOWN
            500 | ``                         | UNKNOWN
            500 | {'code':500}               | UNKNOWN
            503 | Request Timeout            | UNKNOWN
            400 | context deadline exceeded  | UNKNOWN
            200 | {'code':500,'msg':'read tcp: i/o timeout'} | UNKNOWN
            200 | {'code':500,'msg':'timeout must be set'}   | FAILED
            """)
    void aWriteIsDoneOrFailedOnlyWhereTheReplySaysSo(int status, String body, Outcome expected) {
        answers.put(Route.DELETE_TASK, url -> reply(status, body));
        RestApi api = new RestApi(
                connection().build(),
                sources.open(connection(), ReplyLimits.STANDARD).context());

        SourceException failure =
                catchThrowableOfType(SourceException.class, () -> api.write(Route.DELETE_TASK.with("1")));

        assertThat(
                        failure == null
                                ? Outcome.DONE
                                : failure instanceof UnknownOutcome ? Outcome.UNKNOWN : Outcome.FAILED)
                .isEqualTo(expected);
        assertThat(calls).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'code':200,'msg':'OK','traceId':'1'}",
                "{'code':200,'data':null,'error':''}",
                "{'code':200,'data':{}}",
                "{'code':200,'data':[]}",
                "{'code':200,'data':{'pageNum':1,'pageSize':500}}",
                "{'code':200,'data':{'code':200,'msg':'ok'}}",
                "{'list':null,'queueAssets':null}",
                "{'total':0}"
            })
    void anEmptyListIsHealthyInEachFormThatACoordinatorSends(String body) throws SourceException {
        Stream.of(Route.values()).forEach(route -> answers.put(route, url -> reply(200, body)));

        Report report = sources.open(connection()).read();

        assertThat(report.problems()).isEmpty();
        assertThat(report.tasks()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'error':'unauthorized'}", "{}", "null"})
    void aRunningTaskIsNotGoneBecauseItsListWasAnsweredWithSomethingElse(String body) throws SourceException {
        answer(Route.CLUSTERS, CLUSTERS);
        answer(Route.TASKS, "{'list':[{'id':'1','status':'Running'}],'total':1}");
        Source source = sources.open(connection());
        source.read();
        answers.put(Route.TASKS, url -> reply(200, body));

        Report report = source.read();

        assertThat(report.problems()).extracting(Message::key).containsExactly("rest.lost");
        assertThat(report.tasks())
                .extracting(Task::state, task -> task.origins().get(0).carriedOver())
                .containsExactly(tuple(TaskState.RUNNING, true));
    }

    @Test
    void aListThatFailsKeepsItsRowsAsOldAndSparesTheOthers() throws Exception {
        answer(Route.CLUSTERS, CLUSTERS);
        answers.put(
                Route.TASKS, url -> reply(200, "{'list':[{'id':'1','status':'statQ'},{'name':'no id'}],'total':2}"));
        Source source = sources.open(connection());
        assertThat(source.read().problems()).extracting(Message::key).containsExactly("source.skipped");

        answers.put(Route.TASKS, url -> reply(500, ""));
        Report report = source.read();

        assertThat(report.problems()).extracting(Message::key).containsExactly("rest.lost");
        assertThat(report.tasks())
                .extracting(Task::state, task -> task.origins().get(0).carriedOver())
                .containsExactly(tuple(TaskState.PENDING, true));
        assertThat(report.participants().get(0).origins().get(0).carriedOver()).isFalse();
    }

    @Test
    void aClustersSecretIsHiddenWhereverTheServerQuotesIt() throws Exception {
        answer(Route.CLUSTERS, CLUSTERS);
        answer(Route.TASKS, "{'total':1,'list':[{'id':'1','result':'denied quince-4711'}]}");
        answer(Route.RESOURCES, "[{'clusterID':'7','msg':'quince-4711 was refused'}]");
        answers.put(Route.QUEUES, url -> reply(400, "cannot sign in with quince-4711"));

        assertThat(sources.open(connection()).read().toString())
                .contains("denied", "was refused", "cannot sign in", "https://east/")
                .doesNotContain("quince", "pear", "plum");
    }

    @Test
    void resourceFiguresOfAnyTypeAreReadOrUnknown() throws Exception {
        answer(Route.CLUSTERS, CLUSTERS);
        answer(
                Route.RESOURCES,
                "[{'clusterID':'7','resources':[null,'x',{'type':'NPU','total':{'value':'8'},'available':{'value':0}},"
                        + "{'type':'ILUVATAR-GPGPU','total':{'value':2},'available':{'value':1}},{'type':'CPU','total':{'value':{}}}]}]");
        Source source = sources.open(connection());
        Participant row = source.read().participants().get(0);
        source.read();

        assertThat(row.gpus()).isEqualTo(Pool.of(10, 9, 1));
        assertThat(row.cpus()).isEqualTo(Pool.UNKNOWN);
        assertThat(calls).as("it is not asked again at once").containsOnlyOnce(Route.RESOURCES);
    }

    @Test
    void detailsFoundByNameAreNeverThoseOfANamesake() throws Exception {
        answer(
                Route.TASKS,
                "{'total':3,'list':[{'id':'3','name':'own'},{'id':'2','name':'twin'},{'id':'1','name':'twin'}]}");
        answers.put(
                Route.TASK_DETAILS,
                url -> url.queryParameter("name") == null
                        ? reply(400, "field name is not set")
                        : data("{'subTaskInfos':[{'clusterId':'7'}]}"));

        assertThat(sources.open(connection()).read().tasks())
                .extracting(Task::participantName)
                .containsExactly("7", null, null);
    }

    @Test
    void sameAsMarksItsClusterAndNamesOneThatIsMissing() throws Exception {
        answer(Route.CLUSTERS, CLUSTERS);

        Report report = sources.open(Connection.to(
                                "rest",
                                new PcmRestType(),
                                TestSources.loopback("http", server.getPort()).resolve("/pcm/v1/"))
                        .selector(Map.of("octopus", "Harbor", "8", "East")))
                .read();

        assertThat(report.participants().get(0).cluster().sameAs()).isEqualTo("Harbor");
        assertThat(report.problems()).containsExactly(Message.of("rest.sameAs.noCluster", "8", 0));
    }
}
