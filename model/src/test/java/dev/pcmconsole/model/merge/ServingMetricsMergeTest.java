package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.serving.Histogram;
import dev.pcmconsole.model.serving.PodMetricsBuilder;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.serving.ServingVersion;
import dev.pcmconsole.model.serving.Share;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServingMetricsMergeTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed east = sketch.scheduler("east", null);
    private final Sketch.Feed metrics = sketch.metrics("metrics").claim(null, Map.of());

    private ServingMetrics first() {
        return sketch.fleet().serving().get(0).metrics();
    }

    @Test
    void aPodCountsOnceHoweverItIsScraped() {
        east.serving("chat", "chat-0", "chat-1");
        metrics.scrape("chat-0").requests(5.0).waiting(2.0);
        metrics.scrape("10.0.0.0")
                .namespace(null)
                .scrape("by address")
                .requests(5.0)
                .waiting(2.0);
        metrics.scrape("10.0.0.1").namespace(null).requests(3.0).waiting(1.0);
        metrics.scrape("chat-1").namespace("other").requests(100.0);

        assertThat(first())
                .extracting(
                        ServingMetrics::requestsPerSecond,
                        ServingMetrics::waitingRequests,
                        ServingMetrics::measuredPods)
                .containsExactly(8.0, 3.0, 2);
    }

    @Test
    void aReplacedPodKeepsItsPartOfTheRateButNotOfTheQueue() {
        east.serving("chat", "chat-7d9f8b6c5-x2x4z");
        metrics.scrape("chat-7d9f8b6c5-x2x4z").requests(2.0).waiting(1.0);
        metrics.scrape("chat-7d9f8b6c5-q8w7z").requests(8.0).waiting(40.0);
        metrics.scrape("chat-large-7d9f8b6c5-q8w7z").requests(100.0);

        assertThat(first())
                .extracting(ServingMetrics::requestsPerSecond, ServingMetrics::waitingRequests)
                .containsExactly(10.0, 1.0);
    }

    @Test
    void aNameThatTwoClustersHaveIsJoinedOnlyWhereTheConnectionSaysWhich() {
        east.serving("chat", "chat-0");
        sketch.scheduler("west", null).serving("chat", "chat-0");
        metrics.scrape("chat-0").requests(5.0);
        assertThat(sketch.fleet().serving()).noneMatch(job -> job.metrics().measured());

        sketch.metrics("shared")
                .claim("west", Map.of("cluster", "w"))
                .scrape("chat-0")
                .labels(Map.of("cluster", "w"))
                .requests(7.0);

        assertThat(sketch.fleet().serving())
                .extracting(ServingJob::participantName, job -> job.metrics().requestsPerSecond())
                .containsExactlyInAnyOrder(tuple("east", null), tuple("west", 7.0));
    }

    @Test
    void aFailingSourceGivesNoFigures() {
        east.serving("chat", "chat-0");
        metrics.scrape("chat-0").requests(5.0);
        metrics.turn(SourceState.UNREACHABLE);

        assertThat(first()).isEqualTo(ServingMetrics.UNKNOWN);
    }

    @Test
    void histogramsAreAddedOnlyIfTheirBoundsAgree() {
        east.serving("chat", "chat-0", "chat-1");
        metrics.scrape("chat-0").latency(new Histogram(List.of(1.0, 3.0), List.of(98.0, 98.0), 98));
        PodMetricsBuilder slow =
                metrics.scrape("chat-1").latency(new Histogram(List.of(1.0, 3.0), List.of(0.0, 2.0), 2));
        assertThat(first().latencyP95Seconds()).isLessThan(1);

        slow.latency(new Histogram(List.of(2.0, 4.0), List.of(0.0, 2.0), 2));

        assertThat(first().latencyP95Seconds()).isEqualTo(3.9);
    }

    @Test
    void versionsAreComparedByTheCardUnlessAPodIsNotMeasured() {
        east.serving("chat", "a-0", "a-1").version("v1");
        east.serving("chat", "b-0", "b-1").version("v2");
        east.serving("other", "c-0").version("v1");
        List.of("a-0", "a-1", "b-0").forEach(pod -> metrics.scrape(pod).tokens(300.0));
        List<ServingJob> jobs = sketch.fleet().serving();

        assertThat(ServingVersion.beside(jobs.get(0), jobs))
                .extracting(ServingVersion::name, ServingVersion::tokensPerGpuSecond, ServingVersion::partlyMeasured)
                .containsExactly(tuple("v1", 300.0, false), tuple("v2", null, true));
    }

    @Test
    void anInferenceServicesRevisionsAreToldByTheirPodsNames() {
        String older = "chat-predictor-00001-deployment-5d9-a";
        String newer = "chat-predictor-00002-deployment-7f4-b";
        east.serving("chat", older, newer)
                .type(ServingType.INFERENCESERVICE)
                .traffic(List.of(new Share("00001", 90), new Share("00002", 10)));
        metrics.scrape(older).tokens(300.0);
        metrics.scrape(newer).tokens(40.0);
        List<ServingJob> jobs = sketch.fleet().serving();

        assertThat(ServingVersion.beside(jobs.get(0), jobs))
                .extracting(ServingVersion::name, ServingVersion::tokensPerGpuSecond)
                .containsExactly(tuple("00001", 300.0), tuple("00002", 40.0));
    }
}
