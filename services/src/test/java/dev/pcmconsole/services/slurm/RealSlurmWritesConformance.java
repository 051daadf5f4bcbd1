package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.LogAccess;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RealSlurm;
import dev.pcmconsole.services.testing.Writing;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Writes to a live cluster mostly as a user with no rights, and looks at the effect with Slurm's own commands. */
class RealSlurmWritesConformance {
    private static final Target SITE = Writing.atConnection("site");
    private static final Action CANCEL = new TaskActions.Cancel();
    private static final Action HOLD = new TaskActions.Hold();
    private static final String OWN = "--uid=" + RealSlurm.READER;
    private static final String LATER = "--begin=now+1hour";

    private final RealSlurm slurm = RealSlurm.running();
    private final Relay relay = new Relay(slurm.url());
    private final SourceOpener.Opened opened = open(RealSlurm.READER, slurm.token());
    private final Writing writing = new Writing(opened.source());

    @BeforeEach
    void emptyTheCluster() {
        slurm.cancelEverything();
    }

    @AfterEach
    void close() {
        opened.close();
        relay.close();
        slurm.cancelEverything();
    }

    @Test
    void aJobGetsWhatWasAskedAndItsOutputCanBeRead() throws Exception {
        SubmitHpc order = order("gpu", 1, 3, 2, 5);
        String id = (String) writing.send(order, SITE).message().arguments().get(0);
        slurm.awaitState(id, "RUNNING");

        assertThat(slurm.run("squeue", "-h", "-j", id, "-o", "%j|%u|%P|%D|%C|%b|%l"))
                .isEqualTo("作业 1|%s|gpu|1|3|%sgpu:2|5:00"
                        .formatted(RealSlurm.READER, slurm.isOldest() ? "gres:" : "gres/"));
        assertThat(writing.check(order, SITE, Instant.now())).contains(Outcome.DONE);
        Logs logs = (Logs) opened.source();
        Target job = row(id);
        Logs.Choice stdout = logs.logChoices(job.row(), job.origin()).get(0);
        await().atMost(Duration.ofSeconds(30)).ignoreExceptions().until(() -> {
            StringWriter output = new StringWriter();
            logs.copyLog(job.row(), job.origin(), stdout, output);
            return output.toString().equals("a b=c\n");
        });
        assertThat(writing.send(CANCEL, row(id)).outcome()).isEqualTo(Outcome.DONE);
        slurm.awaitState(id, "CANCELLED");
    }

    @Test
    void anErrorBesideAnIdIsAJobAndOneWithoutIsNone() throws Exception {
        Message overlong = writing.send(order("gpu", 1, 1, 0, 5000), SITE).message();

        // Later releases take it without a word.
        assertThat(overlong.key()).isEqualTo(slurm.isOldest() ? "slurmwrite.submittedWith" : "slurmwrite.submitted");
        slurm.awaitState((String) overlong.arguments().get(0), "PENDING");
        assertThat(writing.failure(order("nowhere", 1, 1, 0, 5), SITE)).isEqualTo("slurmwrite.refused");
        assertThat(slurm.run("squeue", "-h").lines()).hasSize(1);
    }

    @Test
    void aTaskIsNotItsArray() throws Exception {
        String array = slurm.submit("sleep 900", OWN, "--array=0-18:2%2");
        List.of("_0", "_2").forEach(task -> slurm.awaitState(array + task, "RUNNING"));

        writing.send(HOLD, row(array));
        assertThat(slurm.run("squeue", "-h", "-o", "%i %r").lines())
                .containsExactlyInAnyOrder(array + "_[4-18:2%2] JobHeldUser", array + "_0 None", array + "_2 None");

        writing.send(CANCEL, row(slurm.run("squeue", "-h", "-j", array + "_0", "-o", "%A")));
        slurm.awaitState(array + "_0", "CANCELLED");
        assertThat(slurm.run("squeue", "-h", "-o", "%i").lines())
                .containsExactlyInAnyOrder(array + "_[4-18:2%2]", array + "_2");

        assertThat(writing.send(CANCEL, row(array)).outcome()).isEqualTo(Outcome.DONE);
        assertThat(slurm.run("squeue", "-h", "-r", "-o", "%i %T")).isEqualTo(array + "_2 RUNNING");
    }

    @Test
    void aTaskThatStartsFromAChosenRowIsReportedAndTheWholeArrayEndsIt() throws Exception {
        String array = slurm.submit("sleep 900", OWN, "--array=1-40%1");
        slurm.awaitState(array + "_1", "RUNNING");
        Target waiting = row(array);
        slurm.run("scontrol", "update", "jobid=" + array, "ArrayTaskThrottle=2");
        slurm.awaitState(array + "_2", "RUNNING");

        assertThat(writing.send(CANCEL, waiting))
                .isEqualTo(Result.of(Outcome.PARTLY, Message.of("slurmwrite.startedMeanwhile", 1, array + "_2")));
        assertThat(slurm.run("squeue", "-h", "-r", "-o", "%i").lines())
                .containsExactlyInAnyOrder(array + "_1", array + "_2");

        List<Task> tasks = opened.source().read().tasks();
        Task running = tasks.stream().filter(Task::holdsResources).findFirst().orElseThrow();
        assertThat(writing.send(CANCEL, Writing.at(JobArrays.wholeArrayOf(running, tasks)))
                        .outcome())
                .isEqualTo(Outcome.DONE);
        assertThat(slurm.run("squeue", "-h", "-t", "PENDING,RUNNING")).isEmpty();
    }

    @Test
    void aLongListOfWaitingTasksIsCancelledWithoutTheRunningOne() throws Exception {
        String squares =
                IntStream.range(1, 31).mapToObj(n -> Integer.toString(n * n)).collect(Collectors.joining(","));
        String array = slurm.submit("sleep 900", OWN, "--array=" + squares + "%1");
        slurm.awaitState(array + "_1", "RUNNING");
        Target waiting = row(array);

        if (slurm.isOldest()) {
            assertThat(writing.failure(CANCEL, waiting)).isEqualTo("slurmwrite.listCut");
        } else {
            assertThat(writing.send(CANCEL, waiting).outcome()).isEqualTo(Outcome.DONE);
            assertThat(slurm.run("squeue", "-h", "-r", "-o", "%i %T")).isEqualTo(array + "_1 RUNNING");
        }
    }

    @Test
    void anotherUsersJobIsLeftAloneAndTheControllerGoesOn() throws Exception {
        String id = slurm.submit("true", LATER);

        assertThat(writing.failure(HOLD, row(id))).isEqualTo("slurmwrite.refused");
        relay.writes.clear();
        // With root's token, Slurm still acts as the user whom the connection names.
        for (String token : List.of(slurm.token(), slurm.token("root", Duration.ofHours(1)))) {
            try (SourceOpener.Opened ordinary = open(RealSlurm.READER, token)) {
                ordinary.source().read();
                Writing asOrdinary = new Writing(ordinary.source());
                assertThat(asOrdinary.refusal(CANCEL, row(id)).isEmpty()).isEqualTo(slurm.isOldest());
                assertThat(asOrdinary.failure(CANCEL, row(id)))
                        .isEqualTo(slurm.isOldest() ? "slurmwrite.refused" : "slurmwrite.deadlock");
            }
        }

        assertThat(relay.writes).hasSize(slurm.isOldest() ? 2 : 0);
        assertThat(slurm.run("squeue", "-h", "-j", id, "-o", "%T %r"))
                .startsWith("PENDING")
                .doesNotContain("Held");
    }

    @Test
    void rootCancelsAnyonesJob() throws Exception {
        String id = slurm.submit("true", OWN, LATER);

        try (SourceOpener.Opened root = openAsRoot()) {
            assertThat(new Writing(root.source()).send(CANCEL, row(id)).outcome())
                    .isEqualTo(Outcome.DONE);
        }
        slurm.awaitState(id, "CANCELLED");
    }

    @Test
    void aCancelThatTheControllerSleepsThroughIsUnknownAndThenFoundDone() throws Exception {
        Target job = row(slurm.submit("true", OWN, LATER));
        relay.beforeWrite(() -> slurm.signalController("STOP"));

        try {
            writing.assertUnknown(CANCEL, job);
        } finally {
            slurm.signalController("CONT");
        }

        assertThat(writing.check(CANCEL, job, Instant.now())).contains(Outcome.DONE);
        assertThat(relay.writes).hasSize(1);
    }

    @Test
    void aHeterogeneousJobChangesAsItsWarningsSay() throws Exception {
        String first = slurm.run("sbatch", "--parsable", OWN, LATER, ":", OWN, LATER, "--wrap", "true");
        Target leader = row(first);

        assertThat(writing.capability(HOLD).warning(leader).map(Message::key))
                .contains(slurm.isOldest() ? "slurmwrite.het.holdAll" : "slurmwrite.het.holdPart");
        writing.send(HOLD, leader);
        assertThat(slurm.run("squeue", "-h", "-o", "%r").lines().filter("JobHeldUser"::equals))
                .hasSize(slurm.isOldest() ? 2 : 1);
        writing.send(new TaskActions.Release(), row(first));
        assertThat(slurm.run("squeue", "-h", "-o", "%r")).doesNotContain("Held");

        assertThat(writing.capability(CANCEL).warning(leader).map(Message::key)).contains("slurmwrite.het.cancelAll");
        assertThat(writing.send(CANCEL, leader).outcome()).isEqualTo(Outcome.DONE);
        assertThat(slurm.run("squeue", "-h")).isEmpty();
    }

    @Test
    void rootDrainsAndResumesANodeWhereTheApiCan() throws Exception {
        Action drain = new NodeActions.Drain("风扇 \"2\"");
        Action resume = new NodeActions.Resume();
        Target node = Writing.at(new SlurmsOwnView(opened.source().read()).node("cn02"));
        assertThat(writing.failure(drain, node))
                .isEqualTo(slurm.isOldest() ? "slurmwrite.noNodeWrites" : "slurmwrite.refused");
        if (slurm.isOldest()) {
            return;
        }

        try (SourceOpener.Opened root = openAsRoot()) {
            Writing asRoot = new Writing(root.source());
            assertThat(asRoot.send(drain, node).outcome()).isEqualTo(Outcome.DONE);
            assertThat(slurm.run("sinfo", "-h", "-n", "cn02", "-p", "cpu", "-o", "%T|%E"))
                    .isEqualTo("drained|风扇 \"2\"");
            assertThat(asRoot.check(drain, node, Instant.now())).contains(Outcome.DONE);

            assertThat(asRoot.send(resume, node).outcome()).isEqualTo(Outcome.DONE);
            assertThat(slurm.run("sinfo", "-h", "-n", "cn02", "-p", "cpu", "-o", "%T"))
                    .startsWith("idle");
            assertThat(asRoot.check(resume, node, Instant.now())).contains(Outcome.DONE);
        }
    }

    private SourceOpener.Opened openAsRoot() {
        return open("root", slurm.token("root", Duration.ofHours(1)));
    }

    private SourceOpener.Opened open(String user, String token) {
        return FakeSlurm.open(
                Connection.to("site", new SlurmType(), relay.url())
                        .texts(Map.of("user", user))
                        .logs(new LogAccess.Mount(slurm.work() + "/", slurm.work())),
                token,
                Clock.systemUTC());
    }

    private SubmitHpc order(String queue, long nodes, long cores, long gpus, int minutes) {
        return new SubmitHpc(
                "作业 1",
                queue,
                null,
                nodes,
                cores,
                gpus,
                Duration.ofMinutes(minutes),
                slurm.work().toString(),
                Map.of("WORD", "a b=c"),
                "#!/bin/sh\r\necho \"$WORD\"\r\nsleep 900\r\n");
    }

    private Target row(String id) throws SourceException {
        return Writing.at(new SlurmsOwnView(opened.source().read()).task(id));
    }
}
