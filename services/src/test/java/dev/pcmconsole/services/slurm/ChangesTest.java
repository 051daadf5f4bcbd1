package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.testing.Writing;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesTest {
    private static final String WAITING = "job_state: 'PENDING', submit_time: 100, user_name: 'ops'";
    private static final String CANCELLED = "job_state: 'CANCELLED', submit_time: 100";
    private static final Action CANCEL = new TaskActions.Cancel();
    private static final Action HOLD = new TaskActions.Hold();

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        38 | cancel | array_job_id: 5, array_task_id: 2              | 5_2
        38 | hold   | array_job_id: 7, array_task_id: 9              | 7_9
        38 | hold   | array_job_id: 7, array_task_string: '1-9:2,12%2' | 7_%5B1-9%3A2%2C12%5D
        39 | cancel | array_job_id: 5, array_task_id: 2              | 7
        39 | cancel | array_job_id: 7, array_task_string: '3-9'      | 7_%5B3-9%5D
        44 | hold   | array_job_id: 7, array_task_string: '3-9'      | 7
        """)
    void namesOneRecordOfAnArray(int version, String verb, String place, String address) throws Exception {
        Target job = Writing.at(slurm.version(version).task(WAITING + ", " + place));
        slurm.answer(
                "job/7",
                200,
                "{jobs: [{job_id: 7, " + WAITING + ", " + place + "}, {job_id: 8, job_state: 'RUNNING'}]}");
        slurm.onWrite(
                FakeSlurm.json(200, "{errors: []}"),
                () -> now(
                        verb.equals("hold") ? WAITING + ", priority: 0" : "job_state: 'CANCELLED', submit_time: 100"));

        assertThat(writing().send(verb.equals("hold") ? HOLD : CANCEL, job).outcome())
                .isEqualTo(Outcome.DONE);

        assertThat(slurm.writes())
                .singleElement()
                .satisfies(write -> assertThat(write.getTarget()).endsWith("/job/" + address));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        3-9:2%2    | 7_[3-9:2]
        3,5,7,9... | 7
        """)
    void cancelsWaitingTasksByAFilterFromVersion40(String waiting, String named) throws Exception {
        String rest = WAITING + ", array_job_id: 7, array_task_string: '" + waiting + "'";
        Target row = Writing.at(slurm.version(42).task(rest));
        now(rest, started(1)).onWrite(FakeSlurm.json(200, "{errors: []}"), () -> now(CANCELLED, started(1)));

        assertThat(writing().send(CANCEL, row).outcome()).isEqualTo(Outcome.DONE);

        assertThat(slurm.writes())
                .extracting(write -> write.getMethod() + " " + write.getTarget() + " "
                        + write.getBody().utf8())
                .containsExactly(
                        "DELETE /slurm/v0.0.42/jobs {\"jobs\":[\"" + named + "\"],\"job_state\":[\"PENDING\"]}");
    }

    @Test
    void tasksThatStartedFromAChosenRowMakeItPartlyDone() throws Exception {
        String array = WAITING + ", array_job_id: 7, array_task_string: ";
        Target row = Writing.at(slurm.version(42).task(array + "'3-9'"));
        now(array + "'4-9'", started(2), started(3))
                .onWrite(FakeSlurm.json(200, "{errors: []}"), () -> now(CANCELLED, started(2), started(3)));

        assertThat(writing().send(CANCEL, row))
                .isEqualTo(Result.of(Outcome.PARTLY, Message.of("slurmwrite.startedMeanwhile", 1, "7_3")));
        assertThat(writing().check(CANCEL, row, FakeSlurm.START)).contains(Outcome.PARTLY);
    }

    @Test
    void aWholeArrayIsDoneOnlyWhenNoTaskIsLeft() throws Exception {
        String rest = WAITING + ", array_job_id: 7, array_task_string: '3-9'";
        Task row = slurm.version(42).task(rest);
        Target whole = Writing.at(JobArrays.wholeArrayOf(row, List.of(row)));
        now(rest, started(1)).onWrite(FakeSlurm.json(200, "{errors: []}"), () -> now(CANCELLED, started(1)));
        assertThat(writing().failure(CANCEL, whole)).isEqualTo("slurmwrite.unchanged");

        slurm.onWrite(
                FakeSlurm.json(200, "{errors: []}"), () -> now(CANCELLED + ", array_job_id: 7, array_task_id: 0"));
        now(rest, started(1));
        assertThat(writing().send(CANCEL, whole).outcome()).isEqualTo(Outcome.DONE);
        assertThat(slurm.writes())
                .allSatisfy(write -> assertThat(write.getTarget()).endsWith("/job/7"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        # API | user | token of | SlurmUser | owner | accounting | refusal
        42 | ann  | ann   |       | bob |          | slurmwrite.deadlock
        45 | ann  | ann   |       | bob | none     | slurmwrite.deadlock
        40 |      | ann   |       | bob |          | slurmwrite.deadlock
        42 | ann  | root  |       | bob |          | slurmwrite.deadlock
        42 | root | ann   |       | bob |          | slurmwrite.deadlock
        42 | bob  | ann   |       | bob |          | slurmwrite.deadlock
        42 | ann  | ann   |       |     |          | slurmwrite.deadlock
        42 | slurm | slurm |      | bob |          | slurmwrite.deadlock
        42 | root |       |       | bob |          | slurmwrite.deadlock.unknownAccount
        42 | bob  | bob   |       | bob |          |
        42 | bob  | root  |       | bob |          |
        42 |      | root  |       | bob |          |
        42 | slurm | slurm | slurm | bob |         |
        42 | ann  | ann   |       | bob | slurmdbd |
        38 | ann  | ann   |       | bob |          |
        """)
    void neverSendsTheCancelThatDeadlocksTheController(
            int version, String user, String tokenOf, String slurmUser, String owner, String accounting, String refusal)
            throws Exception {
        String job = "{job_id: 7, job_state: 'PENDING', submit_time: 100"
                + (owner == null ? "}" : ", user_name: '" + owner + "'}");
        String meta =
                accounting == null ? "{}" : "{plugin: {accounting_storage: 'accounting_storage/" + accounting + "'}}";
        String reply = "{meta: " + meta + ", jobs: [" + job + "]}";
        slurm.version(version)
                .signedInAs(user, tokenOf == null ? null : FakeSlurm.tokenOf(tokenOf))
                .set("slurmUser", slurmUser);
        slurm.answer("jobs", 200, reply)
                .answer("job/7", 200, reply)
                .onWrite(FakeSlurm.json(200, "{errors: []}"), () -> now(CANCELLED));
        Target row = Writing.at(slurm.read().tasks().get(0));

        assertThat(writing().refusal(CANCEL, row)).isEqualTo(Optional.ofNullable(refusal));
        assertThat(writing().refusal(HOLD, row)).isEmpty();
        if (refusal == null) {
            assertThat(writing().send(CANCEL, row).outcome()).isEqualTo(Outcome.DONE);
        } else {
            assertThat(writing().failure(CANCEL, row)).isEqualTo(refusal);
            assertThat(slurm.writes()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"500, 1", "403, 1", "500, 104", "500, 1000", "504, 5004", "500, 5003"})
    void aLinkFailureIsUnknownForEveryWrite(int status, int code) throws Exception {
        Target node = Writing.at(slurm.version(45).node("state: ['IDLE']"));
        Target job = Writing.at(slurm.task(WAITING));
        now(WAITING).onWrite(FakeSlurm.json(status, "{errors: [{error_number: " + code + "}]}"), () -> {});

        writing().assertUnknown(CANCEL, job);
        writing().assertUnknown(HOLD, job);
        writing().assertUnknown(new NodeActions.Drain("fan"), node);
        writing().assertUnknown(SubmitJobTest.ORDER, Writing.atConnection("site"));
        now(CANCELLED);
        assertThat(writing().check(CANCEL, job, FakeSlurm.START)).contains(Outcome.DONE);
    }

    @ParameterizedTest
    @CsvSource({"42, 7, cancelAll, holdPart", "42, 6, cancelPart, holdPart", "38, 7, cancelAll, holdAll"})
    void saysWhatAWriteDoesToAHeterogeneousJob(int version, int leader, String cancel, String hold) throws Exception {
        Target part = Writing.at(slurm.version(version).task(WAITING + ", het_job_id: " + leader));

        assertThat(writing().capability(CANCEL).warning(part)).contains(Message.of("slurmwrite.het." + cancel));
        assertThat(writing().capability(HOLD).warning(part)).contains(Message.of("slurmwrite.het." + hold));
    }

    @Test
    void aHeaderThatReplacesTheUserMakesTheAccountUnknown() throws Exception {
        slurm.version(42).signedInAs("root", FakeSlurm.tokenOf("root")).headers.put("x-slurm-user-name", "ann");
        Target job = Writing.at(slurm.task(WAITING));
        now(WAITING);

        assertThat(writing().refusal(CANCEL, job)).contains("slurmwrite.deadlock.unknownAccount");
        assertThat(writing().failure(CANCEL, job)).isEqualTo("slurmwrite.deadlock.unknownAccount");
        assertThat(slurm.writes()).isEmpty();
    }

    @Test
    void aGatewaysOwnJsonIsNoSuccess() throws Exception {
        Target node = Writing.at(slurm.version(42).node("state: ['IDLE']"));
        slurm.onWrite(FakeSlurm.json(200, "{error: 'unauthorized'}"), () -> {});

        writing().assertUnknown(new NodeActions.Drain("fan"), node);
    }

    @Test
    void sendsNothingToAJobThatIsNoLongerTheRows() throws Exception {
        String array = WAITING + ", array_job_id: 7, array_task_string: '1,3,5,7...'";
        Target job = Writing.at(slurm.task(WAITING));
        Target rest = Writing.at(slurm.task(array));

        now("job_state: 'PENDING', submit_time: 200");
        assertThat(writing().failure(CANCEL, job)).isEqualTo("slurmwrite.otherJob");
        now("job_state: 'RUNNING', submit_time: 100");
        assertThat(writing().failure(HOLD, job)).isEqualTo("slurmwrite.notPending");
        now("job_state: 'RUNNING', submit_time: 100, array_job_id: 7, array_task_id: 99");
        assertThat(writing().failure(CANCEL, rest)).isEqualTo("slurmwrite.arrayMoved");
        slurm.answer("job/7", 200, "{jobs: [{job_id: 7, " + array + "}, {job_id: 8, job_state: 'RUNNING'}]}");
        assertThat(writing().failure(CANCEL, rest)).isEqualTo("slurmwrite.listCut");
        assertThat(slurm.writes()).isEmpty();
    }

    @Test
    void believesTheJobOverTheAnswer() throws Exception {
        Target job = Writing.at(slurm.version(44).task(WAITING));
        now(WAITING)
                .onWrite(FakeSlurm.json(200, "{errors: [], warnings: [{description: 'Invalid user id'}]}"), () -> {});
        assertThat(writing().failure(HOLD, job)).isEqualTo("slurmwrite.refused");
        assertThat(writing().check(HOLD, job, FakeSlurm.START)).contains(Outcome.FAILED);

        slurm.onWrite(
                FakeSlurm.json(200, "{errors: [{description: 'update failed'}]}"),
                () -> now(WAITING + ", priority: 0"));
        assertThat(writing().send(HOLD, job).outcome()).isEqualTo(Outcome.DONE);
        assertThat(writing().check(HOLD, job, FakeSlurm.START)).contains(Outcome.DONE);

        slurm.answer("job/7", 404, "{errors: [{error_number: 2017}]}");
        assertThat(writing().check(CANCEL, job, FakeSlurm.START)).isEmpty();
    }

    @Test
    void offersOnlyWhatAppliesToTheState() throws Exception {
        assertThat(writing().refusal(CANCEL, Writing.at(slurm.task("job_state: 'COMPLETING'"))))
                .contains("slurmwrite.ended");
        assertThat(writing().refusal(HOLD, Writing.at(slurm.task(WAITING + ", priority: 0"))))
                .contains("slurmwrite.alreadyHeld");
        assertThat(writing().refusal(new TaskActions.Release(), Writing.at(slurm.task(WAITING))))
                .contains("slurmwrite.notHeld");
        assertThat(writing().refusal(new NodeActions.Drain("x"), Writing.at(slurm.node("state: 'idle'"))))
                .contains("slurmwrite.noNodeWrites");
    }

    @Test
    void drainsAndResumesFromVersion39() throws Exception {
        Action drain = new NodeActions.Drain("fan");
        Action resume = new NodeActions.Resume();
        Target node = Writing.at(slurm.version(39).node("state: ['IDLE']"));
        assertThat(writing().refusal(drain, node)).isEmpty();
        assertThat(writing().refusal(resume, node)).contains("slurmwrite.inService");
        assertThat(writing().failure(new NodeActions.Drain(" "), node)).isEqualTo("drain.needsReason");

        writing().send(drain, node);
        writing().send(resume, node);

        assertThat(slurm.writes())
                .extracting(write -> write.getTarget() + " " + write.getBody().utf8())
                .containsExactly(
                        "/slurm/v0.0.39/node/n1 {\"state\":[\"DRAIN\"],\"reason\":\"fan\"}",
                        "/slurm/v0.0.39/node/n1 {\"state\":[\"RESUME\"]}");
        slurm.answer("node/n1", 200, "{nodes: [{name: 'n1', state: ['IDLE', 'DRAIN']}]}");
        assertThat(writing().check(drain, node, FakeSlurm.START)).contains(Outcome.DONE);
        assertThat(writing().check(resume, node, FakeSlurm.START)).contains(Outcome.FAILED);
    }

    private FakeSlurm now(String fields, String... others) {
        return slurm.answer("job/7", 200, "{jobs: [{job_id: 7, " + fields + "}" + String.join("", others) + "]}");
    }

    private static String started(int index) {
        return ", {job_id: %d, array_job_id: 7, array_task_id: %d, job_state: 'RUNNING', submit_time: 100, user_name: 'ops'}"
                .formatted(10 + index, index);
    }

    private Writing writing() {
        return new Writing(slurm.source());
    }
}
