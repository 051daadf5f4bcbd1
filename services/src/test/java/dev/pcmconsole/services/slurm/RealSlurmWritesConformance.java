package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.LogAccess;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RealSlurm;
import dev.pcmconsole.services.testing.Writing;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Writes to a live cluster as a user with no rights, and looks at the effect with Slurm's own commands. */
class RealSlurmWritesConformance {
    private static final Target SITE = Writing.atConnection("site");
    private static final Action CANCEL = new TaskActions.Cancel();
    private static final Action HOLD = new TaskActions.Hold();
    private static final String OWN = "--uid=" + RealSlurm.READER;

    private final RealSlurm slurm = RealSlurm.running();
    private final SourceOpener.Opened opened =
            FakeSlurm.open(HttpUrl.get(slurm.url()), RealSlurm.READER, slurm.token(), Clock.systemUTC());
    private final Writing writing = new Writing(opened.source());

    @BeforeEach
    void emptyTheCluster() {
        slurm.cancelEverything();
    }

    @AfterEach
    void close() {
        opened.close();
        slurm.cancelEverything();
    }

    @Test
    void aJobGetsWhatWasAskedAndItsOutputCanBeRead() throws Exception {
        SubmitHpc order = order("gpu", 1, 3, 2, 5);
        String id = (String) writing.send(order, SITE).message().arguments().get(0);
        slurm.awaitState(id, "RUNNING");

        assertThat(slurm.run("squeue", "-h", "-j", id, "-o", "%j|%u|%P|%D|%C|%b|%l"))
                .isEqualTo("作业 1|nobody|gpu|1|3|gres:gpu:2|5:00");
        assertThat(writing.check(order, SITE, Instant.now())).contains(Outcome.DONE);
        OutputFile output = new MountedFile(
                new LogAccess.Mount(slurm.work() + "/", slurm.work()),
                row(id).as(Task.class).spec().stdout());
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .until(() -> output.from(0).bytes().utf8().equals("a b=c\n"));
        assertThat(writing.send(CANCEL, row(id)).outcome()).isEqualTo(Outcome.DONE);
        slurm.awaitState(id, "CANCELLED");
    }

    @Test
    void anErrorBesideAnIdIsAJobAndOneWithoutIsNone() throws Exception {
        Message overlong = writing.send(order("gpu", 1, 1, 0, 5000), SITE).message();

        assertThat(overlong.key()).isEqualTo("slurmwrite.submittedWith");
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
    void anotherUsersJobIsRefused() throws Exception {
        String id = slurm.submit("true", "--begin=now+1hour");

        assertThat(writing.failure(CANCEL, row(id))).isEqualTo("slurmwrite.refused");
        assertThat(writing.failure(HOLD, row(id))).isEqualTo("slurmwrite.refused");
        assertThat(slurm.run("squeue", "-h", "-j", id, "-o", "%T %r"))
                .startsWith("PENDING")
                .doesNotContain("Held");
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
