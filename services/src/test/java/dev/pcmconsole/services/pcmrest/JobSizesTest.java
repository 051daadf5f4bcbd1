package dev.pcmconsole.services.pcmrest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.advice.Fit;
import dev.pcmconsole.model.advice.SizeFit;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantBuilder;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobSizesTest extends FakeCoordinator {
    private static final String A100S = spec(size("GPU", "A100", 1), size("GPU", "A100", 2), size("GPU", "A100", 4));

    private final Deque<MockResponse> replies = new ConcurrentLinkedDeque<>();

    @BeforeEach
    void list() {
        answer(Route.ADAPTERS, "{'list':[{'id':'1','type':'1'}],'total':1}");
        answer(Route.CLUSTERS, "{'list':[{'id':'7','adapterId':'1','name':'east'}],'total':1}");
        answers.put(Route.RESOURCES, url -> replies.remove());
    }

    @Test
    void sizesAreInNoTotal() throws Exception {
        Participant row = read(data(A100S), data(spec(size("GPU", "T4", 1))))
                .participants()
                .get(0);

        assertThat(List.of(row.gpus(), row.cpus(), row.cluster().pool(Usage.Kind.MEMORY)))
                .containsOnly(Pool.UNKNOWN);
        assertThat(row.state()).isEqualTo(ParticipantState.ONLINE);
        assertThat(row.cluster().sizes())
                .extracting(JobSize::purpose, JobSize::label, size -> size.amount(Usage.Kind.CPU))
                .containsExactly(
                        tuple(JobSize.Purpose.TRAINING, "1 × A100", 8L),
                        tuple(JobSize.Purpose.TRAINING, "2 × A100", 16L),
                        tuple(JobSize.Purpose.TRAINING, "4 × A100", 32L),
                        tuple(JobSize.Purpose.INFERENCE, "1 × T4", 8L));
    }

    @Test
    void aClusterThatTellsItsCapacityIsAskedOnce() throws Exception {
        Report report = read(data(spec("{'type':'GPU','total':{'value':8},'available':{'value':3}}")));

        assertThat(report.participants().get(0).gpus()).isEqualTo(Pool.of(8, 5, 3));
        assertThat(calls).containsOnlyOnce(Route.RESOURCES);
    }

    @ParameterizedTest
    @CsvSource({"RATE", "BALANCE", "STORAGE"})
    void aFlatEntryLeavesTheSizesForInference(String type) throws Exception {
        String training = spec(size("GPU", "A100", 1), "{'type':'" + type + "','total':{'value':8}}");

        Report report = read(data(training), data(spec(size("GPU", "T4", 1))));

        assertThat(report.participants().get(0).cluster().sizes())
                .map(JobSize::label)
                .containsExactly("1 × A100", "1 × T4");
    }

    @Test
    void aFailureForInferenceLeavesTheSizesForTraining() throws Exception {
        Report refused = read(data(A100S), reply(400, "{'code':100002,'msg':'no such type'}"));
        Report broken = read(data(A100S), reply(500, ""));

        assertThat(refused.problems()).isEmpty();
        assertThat(broken.problems()).map(Message::key).containsExactly("rest.sizes.noInference");
        assertThat(List.of(refused, broken))
                .allMatch(
                        report -> report.participants().get(0).cluster().sizes().size() == 3);
    }

    @ParameterizedTest
    @CsvSource({
        "1,2,4,,2 × A100",
        "1,1,20,,4 × A100",
        "2,4,8,a100,2 × A100",
        "1,8,8,,",
        "1,1,1,v100,",
        "1,8,8,910b,8 × 910B"
    })
    void aTaskFitsTheSmallestSizeThatCoversEachOfItsNodes(
            long nodes, long gpus, long cpus, String model, String fitting) throws Exception {
        String sizes =
                spec(size("GPU", "A100", 4), size("GPU", "A100", 2), size("GPU", "A100", 1), size("NPU", "910B", 8));
        Participant row = ParticipantBuilder.builder(
                        read(data(sizes), data("[]")).participants().get(0))
                .origins(List.of())
                .build();
        Task task = Task.of("t", "1", "train", TaskKind.HPC)
                .state(TaskState.PENDING)
                .nodes(nodes)
                .gpus(gpus)
                .cpus(cpus)
                .gpuModel(model)
                .build();

        SizeFit unknown = fit(task, row, Pool.UNKNOWN);

        assertThat(unknown.size() == null ? null : unknown.size().label()).isEqualTo(fitting);
        assertThat(unknown.verdict()).isEqualTo(fitting == null ? Fit.Verdict.NEVER : Fit.Verdict.UNKNOWN);
        assertThat(fit(task, row, Pool.of(16, 15, 1)).verdict())
                .isEqualTo(fitting == null ? Fit.Verdict.NEVER : Fit.Verdict.LATER);
    }

    private static SizeFit fit(Task task, Participant row, Pool measured) {
        Fleet fleet = FleetBuilder.builder(Fleet.empty(TestSources.START))
                .participants(
                        List.of(ParticipantBuilder.builder(row).gpus(measured).build()))
                .build();
        return SizeFit.rank(task, fleet).get(0);
    }

    private Report read(MockResponse... inTurn) throws SourceException {
        replies.addAll(List.of(inTurn));
        return sources.open(connection()).read();
    }

    private static String spec(String... entries) {
        return "[{'clusterID':'7','resources':[" + String.join(",", entries) + "]}]";
    }

    private static String size(String type, String name, int cards) {
        return ("{'resource':{'type':'%s','name':'%s','total':{'value':%d},'available':{'value':%3$d}},'baseResources':["
                        + "{'type':'CPU','total':{'value':%d}},{'type':'MEMORY','total':{'unit':'gb','value':64}}]}")
                .formatted(type, name, cards, 8 * cards);
    }
}
