package dev.pcmconsole.services.pcmrest;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.ai.SubmitAiBuilder;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSubmitFormat;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.demo.DemoWrite;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TaskWritesTest extends RestFixture {
    private static final Training MNIST = new Training("computeCard", "pytorch", "mnist");

    @ParameterizedTest
    @EnumSource
    void eachFormatSubmitsAJobThatCanBeCancelled(DemoSubmitFormat format) throws Exception {
        DemoOptions options = DemoOptions.DEFAULT.withSubmitFormat(format);
        Report report = start(
                format == DemoSubmitFormat.JUNE_2024
                        ? options.with(DemoSwitch.REST_SUBMIT_ID_AS_STRING, DemoSwitch.REST_NESTED_HPC_PAYLOADS)
                        : options);

        Result result = send(job(report), at(named(report.participants(), HPC)));
        JsonNode body = lastBody();
        Task made = named(later(Duration.ofSeconds(20)).tasks(), "relax");

        assertThat(result.link().key()).isEqualTo(made.key());
        assertThat(made.spec().workDir()).isEqualTo("/scratch/relax");
        assertThat(body.toString())
                .contains(
                        "02:30:00",
                        "--ntasks-per-node=4",
                        "physics",
                        "OMP_NUM_THREADS",
                        report.queues().get(0).name());
        assertThat(send(new TaskActions.Cancel(), at(made)).outcome()).isEqualTo(Outcome.DONE);
        assertThat(named(source.read().tasks(), "relax").state()).isEqualTo(TaskState.CANCELLED);
        assertFails(SourceState.ERROR, "rest.cancel.ended", () -> send(new TaskActions.Cancel(), at(made)));
        assertThat(demo.writes()).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"REST_ERRORS_AS_200", "REST_ERRORS_AS_TEXT", "REST_MESSAGE_KEY", "REST_HIDE_SECRETS"})
    void aWrongFormatFailsInTheServersWordsAndNoOtherIsTried(DemoSwitch dialect) throws Exception {
        Report report = start(
                DemoOptions.DEFAULT.withSubmitFormat(DemoSubmitFormat.YEAR_2025).with(dialect), Map.of());

        Message reason = assertFails(
                SourceState.ERROR,
                "rest.submit.refused",
                () -> send(job(report), at(named(report.participants(), HPC))));

        assertThat(reason.toString()).contains("参数错误: field \"clusterId\" is not set", "2024-03");
        assertThat(demo.writes()).hasSize(1);
    }

    @Test
    void aSubmitWhoseConnectionDropsArrivesOnceAndIsFound() throws Exception {
        Report report = start(DemoOptions.DEFAULT);
        SubmitHpc job = job(report);
        Target target = at(named(report.participants(), HPC));
        demo.dropAfterNextWrite();

        assertThatThrownBy(() -> send(job, target)).isInstanceOf(UnknownOutcome.class);
        Result checked =
                capability(job).check(job, target, sources.clock.instant()).orElseThrow();

        assertThat(demo.writes()).extracting(DemoWrite::route).containsExactly("POST /pcm/v1/hpc/commitHpcTask");
        assertThat(checked.outcome()).isEqualTo(Outcome.DONE);
        assertThat(source.read().tasks())
                .filteredOn(task -> task.name().equals("relax"))
                .hasSize(1);
        assertThat(checked.message()).isEqualTo(Message.of("rest.submit.saved"));
        assertThat(checked.link()).isEqualTo(Link.toRows(RowKind.TASKS, "name:\"relax\""));
    }

    @Test
    void anOlderNamesakeIsNotTakenForAnUnansweredSubmit() throws Exception {
        Report report = start(DemoOptions.DEFAULT);
        SubmitHpc job = job(report);
        Target target = at(named(report.participants(), HPC));
        send(job, target);
        Instant sent = sources.clock.instant();
        demo.dropAfterNextWrite();
        assertThatThrownBy(() -> send(job, target)).isInstanceOf(UnknownOutcome.class);

        sources.clock.advance(Duration.ofSeconds(299));
        assertThat(capability(job).check(job, target, sent).orElseThrow().outcome())
                .isEqualTo(Outcome.UNKNOWN);
        sources.clock.advance(Duration.ofSeconds(1));
        assertThat(capability(job).check(job, target, sent).orElseThrow().outcome())
                .isEqualTo(Outcome.FAILED);
    }

    @ParameterizedTest
    @EnumSource(names = {"REST_DETAILS_BY_NAME", "REST_MESSAGE_KEY"})
    void aLateTaskIsTheOutcomeAndItsFailedTwinIsNot(DemoSwitch dialect) throws Exception {
        Report report =
                start(DemoOptions.DEFAULT.with(DemoSwitch.REST_LATE_TASKS, DemoSwitch.REST_FAILED_TWINS, dialect));
        SubmitHpc job = job(report);
        Target target = at(named(report.participants(), HPC));
        Instant sent = sources.clock.instant();
        demo.dropAfterNextWrite();
        assertThatThrownBy(() -> send(job, target)).isInstanceOf(UnknownOutcome.class);

        assertThat(capability(job)
                        .check(job, target, sent)
                        .orElseThrow()
                        .message()
                        .key())
                .isEqualTo("rest.submit.onlyFailedYet");
        Map<Boolean, Task> twins = later(Duration.ofMinutes(1)).tasks().stream()
                .filter(task -> task.name().equals("relax"))
                .collect(Collectors.toMap(task -> task.state() == TaskState.FAILED, task -> task));

        assertThat(capability(job).check(job, target, sent).orElseThrow().link().key())
                .isEqualTo(twins.get(false).key());
        assertThat(twins.get(false).participant()).isEqualTo(target.participant());
        assertThat(send(new TaskActions.Cancel(), at(twins.get(false))).outcome())
                .isEqualTo(Outcome.DONE);
        assertThat(send(new TaskActions.Delete(), at(twins.get(true))).outcome())
                .isEqualTo(Outcome.DONE);
        assertThat(source.read().tasks())
                .filteredOn(task -> task.name().equals("relax"))
                .map(Task::state)
                .containsExactly(TaskState.CANCELLED);
    }

    @Test
    void anAiTaskHasAResultForEachClusterAndALogForEachInstance() throws Exception {
        Report report = start(DemoOptions.DEFAULT);

        Result partly = send(training(report, "one", "L40S"), atConnection());
        Result all = send(training(report, "both", "GPU"), atConnection());
        Task both = named(later(Duration.ofMinutes(1)).tasks(), "both");

        assertThat(partly.outcome()).isEqualTo(Outcome.PARTLY);
        assertThat(partly.parts())
                .extracting(Result.Part::label, Result.Part::done)
                .containsExactly(tuple(AI, true), tuple(OTHER_AI, false));
        assertThat(all.outcome()).isEqualTo(Outcome.DONE);
        assertThat(both.participant()).isNull();
        assertThat(both.isOn(named(report.participants(), AI).key())).isTrue();
        assertThat(source.logChoices(both, both.origins().get(0)))
                .extracting(choice -> choice.label().arguments())
                .containsExactlyInAnyOrder(List.of(AI, 0), List.of(AI, 1), List.of(OTHER_AI, 0), List.of(OTHER_AI, 1));
        assertThat(capability(new TaskActions.Cancel()).refusal(at(both))).contains(Message.of("rest.cancel.onlyHpc"));
    }

    @Test
    void unansweredCancelsAndDeletesAreSettledByReading() throws Exception {
        Task job = running(start(DemoOptions.DEFAULT), TaskKind.HPC);
        assertThat(capability(new TaskActions.Delete()).warning(at(job))).contains(Message.of("rest.delete.mayRunOn"));

        for (Action action : List.of(new TaskActions.Cancel(), new TaskActions.Delete())) {
            assertThat(capability(action).check(action, at(job), sources.clock.instant()))
                    .isEmpty();
            demo.dropAfterNextWrite();
            assertThatThrownBy(() -> send(action, at(job))).isInstanceOf(UnknownOutcome.class);
            assertThat(capability(action)
                            .check(action, at(job), sources.clock.instant())
                            .orElseThrow()
                            .outcome())
                    .isEqualTo(Outcome.DONE);
        }

        assertThat(source.read().tasks()).extracting(Task::key).doesNotContain(job.key());
        assertThat(demo.writes()).hasSize(2);
    }

    private static SubmitHpc job(Report report) {
        return new SubmitHpc(
                "relax",
                report.queues().get(0).name(),
                "physics",
                1L,
                4L,
                null,
                Duration.ofMinutes(150),
                "/scratch/relax",
                Map.of("OMP_NUM_THREADS", "4"),
                "#!/bin/bash\nsrun relax\n");
    }

    private static SubmitAi training(Report report, String name, String card) {
        return SubmitAiBuilder.builder()
                .name(name)
                .adapterId(named(report.participants(), AI).cluster().adapter().id())
                .clusters(Stream.of(AI, OTHER_AI)
                        .map(cluster -> new SubmitAi.Share(
                                named(report.participants(), cluster).id(), cluster, 1))
                        .toList())
                .training(MNIST)
                .algorithm("cnn")
                .card(card)
                .strategy("staticWeight")
                .replicas(4)
                .command("")
                .build();
    }
}
