package dev.pcmconsole.services.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.Container;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Pushes;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class DemoClusterTest {
    @RegisterExtension
    final TestSources sources = new TestSources();

    private DemoFederation demo;
    private ClusterClient client;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        demo = DemoFederation.start(DemoSize.SMALL, sources.clock);
        demo.writeConfig(folder.resolve("demo.yaml"));
        client = new ClusterClient(
                sources.open(ClusterClient.connection(folder.resolve("demo.yaml.northwind-k8s.kubeconfig"))));
    }

    @AfterEach
    void stop() {
        demo.close();
    }

    @Test
    void itHoldsEveryTypeAndOneDegradedService() throws Exception {
        Report report = client.read();

        assertThat(report.problems()).isEmpty();
        assertThat(report.serving())
                .extracting(ServingJob::type)
                .containsAll(EnumSet.range(ServingType.CUSTOM, ServingType.DISTRIBUTED))
                .contains(ServingType.DEPLOYMENT);
        assertThat(report.serving())
                .filteredOn(job -> job.health().belowDesired())
                .extracting(ServingJob::name, ServingJob::belowDesiredSince)
                .containsExactly(tuple("asr-stream", TestSources.START.minus(Duration.ofMinutes(52))));
        assertThat(report.tasks())
                .filteredOn(task -> task.name().equals("train"))
                .extracting(Task::state)
                .containsExactlyInAnyOrder(TaskState.RUNNING, TaskState.SUCCEEDED, TaskState.PENDING);
    }

    @Test
    void deletingWorkFreesItsCardsAndTheQueueAdmitsTheNextThatFits() throws Exception {
        assertThat(client.task("dock").endedHoldingGpus()).isTrue();
        assertThat(client.task("sweep").blockedBy().permanent()).isFalse();
        long before = cardsInUse();

        for (String name : List.of("notebook", "dock", "finetune")) {
            client.send(new TaskActions.Delete(), client.task(name));
        }
        sources.clock.advance(Duration.ofSeconds(1));
        client.read();
        sources.clock.advance(Duration.ofSeconds(3));

        assertThat(client.task("sweep").state()).isEqualTo(TaskState.RUNNING);
        assertThat(client.task("pretrain").blockedBy().permanent()).isTrue();
        assertThat(client.read().queues()).extracting(Queue::gpus).containsExactly(Pool.of(4, 2, 2));
        assertThat(cardsInUse()).isEqualTo(before - 8 - 1 - 3 + 2);
    }

    private long cardsInUse() throws SourceException {
        return client.read().nodes().stream()
                .mapToLong(node -> node.gpus().used())
                .sum();
    }

    @Test
    void aRestartMendsTheCrashingPodAndIsPushed() throws Exception {
        ServingJob before = client.job("speech/asr-stream");
        Semaphore pushes = new Semaphore(0);
        ((Pushes) client.source()).watch(pushes::release);
        client.read();

        client.send(new ServingActions.Restart(), before);
        pushes.acquire();
        sources.clock.advance(Duration.ofSeconds(5));

        await().until(() -> client.job("speech/asr-stream").instances().stream()
                        .filter(pod -> pod.ready() && !before.instances().contains(pod))
                        .count()
                == 3);
        await().until(() -> client.job("speech/asr-stream").health() == ServingHealth.READY);
    }

    @Test
    void anUnansweredDeleteIsSettledByReading() throws Exception {
        ServingJob job = client.job("language-lab/moderation");
        ServingActions.Delete plan = client.plan(job);
        demo.dropAfterNextWrite();

        assertThatThrownBy(() -> client.send(plan, job)).isInstanceOf(UnknownOutcome.class);
        assertThat(demo.writes()).hasSize(1);
        assertThat(client.check(plan, job, TestSources.START))
                .matches(result -> result.outcome() == Outcome.PARTLY
                        && !result.parts().get(1).done());
        assertThat(client.read().serving()).extracting(ServingJob::name).doesNotContain("moderation");
    }

    @Test
    void aLaterObjectsUnansweredDeleteIsNotCalledFailed() throws Exception {
        ServingJob job = client.job("language-lab/moderation");
        ServingActions.Delete plan = client.plan(job);
        demo.dropAfterWrite(2);

        assertThatThrownBy(() -> client.send(plan, job)).isInstanceOf(UnknownOutcome.class);
        assertThat(client.check(plan, job, TestSources.START).parts().get(1).done())
                .isTrue();
    }

    @Test
    void aCanaryAndAnImageTakeEffectAndAnOperatorsDeploymentIsRefused() throws Exception {
        client.send(new ServingActions.Canary(60), client.job("language-lab/moderation"));
        client.send(
                new ServingActions.ChangeImage("distributed-serving-worker", "registry.example/qwen:2"),
                client.job("language-lab/qwen-72b"));

        assertThat(client.job("language-lab/moderation").trafficPercent()).isEqualTo(60);
        assertThat(client.job("language-lab/qwen-72b").containers())
                .extracting(Container::image)
                .containsExactly("registry.example/language-lab/qwen-72b:v1", "registry.example/qwen:2");
        assertThat(client.capability(new ServingActions.Scale(1))
                        .refusal(ClusterClient.target(client.job("genomics/variant-rank"))))
                .map(Message::key)
                .contains("kubernetes.operatorOwned");
    }

    @Test
    void aFollowedLogRepeatsNoLine() throws Exception {
        Task task = client.read().tasks().stream()
                .filter(row -> row.name().equals("train") && "speech".equals(row.tenant()))
                .findFirst()
                .orElseThrow();
        Logs logs = (Logs) client.source();
        Origin origin = task.origins().get(0);
        StringBuilder text = new StringBuilder();

        try (Logs.Feed feed =
                logs.openLog(task, origin, logs.logChoices(task, origin).get(0))) {
            text.append(feed.next().text());
            sources.clock.advance(Duration.ofSeconds(4));
            await().until(() -> text.append(feed.next().text()).indexOf("08:00:04") >= 0);
        }
        assertThat(text.toString().lines().map(line -> line.substring(0, 8)))
                .hasSize(1803)
                .doesNotHaveDuplicates()
                .startsWith("07:00:00");
    }
}
