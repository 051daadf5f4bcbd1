package dev.pcmconsole.services.pcmrest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.ai.SubmitAiBuilder;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.source.Writes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwinsTest extends FakeCoordinator {
    private static final SubmitAi SUBMIT = SubmitAiBuilder.builder()
            .name("train")
            .adapterId("1")
            .training(new Training("cpu", "pytorch", "mnist"))
            .algorithm("cnn")
            .card("")
            .strategy("random")
            .command("")
            .build();

    @ParameterizedTest
    @CsvSource({
        "Running,Failed,Running,1",
        "Running,Failed,Failed,2",
        "Running,Saved,Running,",
        "Running,Odd,Running,",
        "Running,Failed,Succeeded,"
    })
    void detailsByNameGoOnlyToTheOneTaskThatTheyCanBeOf(String first, String second, String told, String placed)
            throws Exception {
        list(task(1, first), task(2, second));
        answers.put(
                Route.TASK_DETAILS,
                url -> url.queryParameter("name") == null
                        ? reply(400, "name is not set")
                        : data("{'subTaskInfos':[{'clusterId':'7','status':'" + told + "'}]}"));

        List<Task> tasks = sources.open(connection()).read().tasks();

        assertThat(tasks).hasSize(2);
        assertThat(tasks)
                .filteredOn(task -> task.participant() != null)
                .map(Task::id)
                .isEqualTo(Stream.ofNullable(placed).toList());
    }

    @Test
    void aFailedTaskAloneIsTheOutcomeOnlyAfterFiveMinutes() throws Exception {
        Capability<SubmitAi> submit = submit();
        Instant sent = sendUnanswered(submit);
        list(task(2, "Failed"));

        sources.clock.advance(Duration.ofSeconds(299));
        assertThat(submit.check(SUBMIT, RestFixture.atConnection(), sent)
                        .orElseThrow()
                        .outcome())
                .isEqualTo(Outcome.UNKNOWN);
        sources.clock.advance(Duration.ofSeconds(1));
        assertThat(submit.check(SUBMIT, RestFixture.atConnection(), sent)
                        .orElseThrow()
                        .message())
                .isEqualTo(Message.of("rest.submit.onlyFailed", "2"));
    }

    @Test
    void aSecondSubmitOfTheNameDoesNotHideTheFirstOnesTask() throws Exception {
        Capability<SubmitAi> submit = submit();
        Instant first = sendUnanswered(submit);
        list(task(2, "Failed"), task(1, "Running"));
        sources.clock.advance(Duration.ofMinutes(1));
        Instant second = sendUnanswered(submit);

        assertThat(submit.check(SUBMIT, RestFixture.atConnection(), first)
                        .orElseThrow()
                        .message())
                .isEqualTo(Message.of("rest.submit.found", "1"));
        assertThat(submit.check(SUBMIT, RestFixture.atConnection(), second)
                        .orElseThrow()
                        .outcome())
                .isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void aLostSubmitDoesNotTakeTheTaskOfAnothersReceipt() throws Exception {
        Capability<SubmitAi> submit = submit();
        Instant lost = sendUnanswered(submit);
        sources.clock.advance(Duration.ofSeconds(20));
        answer(Route.SUBMIT_AI, "{'results':[{'clusterId':'7','taskId':'1'}]}");
        submit.send(SUBMIT, RestFixture.atConnection());

        list(task(1, "Running"));
        assertThat(check(submit, lost).message().key()).isEqualTo("rest.submit.notYet");
        list(task(2, "Saved"), task(1, "Running"));
        assertThat(check(submit, lost).outcome()).isEqualTo(Outcome.UNKNOWN);
        list(task(2, "Running"), task(1, "Running"));
        assertThat(check(submit, lost).message()).isEqualTo(Message.of("rest.submit.found", "2"));
    }

    @Test
    void twoUnansweredSubmitsDoNotShareOneTask() throws Exception {
        Capability<SubmitAi> submit = submit();
        Instant first = sendUnanswered(submit);
        sources.clock.advance(Duration.ofSeconds(20));
        Instant second = sendUnanswered(submit);
        list(task(1, "Running"));
        sources.clock.advance(Duration.ofMinutes(5));

        assertThat(List.of(check(submit, first), check(submit, second)))
                .extracting(Result::outcome, Result::message)
                .containsOnly(tuple(Outcome.UNKNOWN, Message.of("rest.submit.overlap")));
    }

    @Test
    void aSavedTaskIsNotNamedSinceItMayBeTheTwin() throws Exception {
        Capability<SubmitAi> submit = submit();
        Instant sent = sendUnanswered(submit);

        list(task(2, "Saved"));
        assertThat(check(submit, sent))
                .isEqualTo(Result.done(Message.of("rest.submit.saved"))
                        .linkedTo(Link.toRows(RowKind.TASKS, "name:\"train\"")));
        list(task(2, "Saved"), task(1, "Running"));
        assertThat(check(submit, sent).message()).isEqualTo(Message.of("rest.submit.found", "1"));
    }

    private static Result check(Capability<SubmitAi> submit, Instant sent) throws SourceException {
        return submit.check(SUBMIT, RestFixture.atConnection(), sent).orElseThrow();
    }

    @SuppressWarnings("unchecked")
    private Capability<SubmitAi> submit() {
        list();
        answers.put(Route.SUBMIT_AI, url -> reply(503, "Request Timeout"));
        return (Capability<SubmitAi>) ((Writes) sources.open(connection()))
                .capabilities().stream()
                        .filter(any -> any.type() == SubmitAi.class)
                        .findFirst()
                        .orElseThrow();
    }

    private Instant sendUnanswered(Capability<SubmitAi> submit) {
        assertThatThrownBy(() -> submit.send(SUBMIT, RestFixture.atConnection()))
                .isInstanceOf(UnknownOutcome.class);
        return sources.clock.instant();
    }

    private void list(String... tasks) {
        answer(Route.TASKS, "{'list':[" + String.join(",", tasks) + "],'total':" + tasks.length + "}");
    }

    private static String task(int id, String status) {
        return "{'id':'%d','name':'train','adapterTypeDict':'1','status':'%s'}".formatted(id, status);
    }
}
