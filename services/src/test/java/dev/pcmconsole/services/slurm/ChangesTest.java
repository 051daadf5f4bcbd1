package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.services.testing.Writing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesTest {
    private static final String WAITING = "job_state: 'PENDING', submit_time: 100";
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
        44 | cancel | array_job_id: 7, array_task_string: '3-9'      | 7_%5B3-9%5D
        44 | hold   | array_job_id: 7, array_task_string: '3-9'      | 7
        """)
    void namesOneRecordOfAnArray(int version, String verb, String place, String address) throws Exception {
        Target job = Writing.at(slurm.version(version).task(WAITING + ", " + place));
        slurm.answer(
                "job/7",
                200,
                "{jobs: [{job_id: 7, " + WAITING + ", " + place + "}, {job_id: 8, job_state: 'RUNNING'}]}");
        slurm.onWrite(
                FakeSlurm.json(200, "{}"),
                () -> now(
                        verb.equals("hold") ? WAITING + ", priority: 0" : "job_state: 'CANCELLED', submit_time: 100"));

        assertThat(writing().send(verb.equals("hold") ? HOLD : CANCEL, job).outcome())
                .isEqualTo(Outcome.DONE);

        assertThat(slurm.writes())
                .singleElement()
                .satisfies(write -> assertThat(write.getTarget()).endsWith("/job/" + address));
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
        now(WAITING).onWrite(FakeSlurm.json(200, "{warnings: [{description: 'Invalid user id'}]}"), () -> {});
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

    private FakeSlurm now(String fields) {
        return slurm.answer("job/7", 200, "{jobs: [{job_id: 7, " + fields + "}]}");
    }

    private Writing writing() {
        return new Writing(slurm.source());
    }
}
