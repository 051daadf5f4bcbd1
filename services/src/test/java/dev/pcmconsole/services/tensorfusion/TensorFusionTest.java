package dev.pcmconsole.services.tensorfusion;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.gpu.Provenance;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TensorFusionTest extends HypervisorFixture {
    private static final String USAGE =
            "{'output':[{'records':{'schema':{'column_schemas':[{'name':'uuid','data_type':'String'},"
                    + "{'name':'ts','data_type':'TimestampSecond'},{'name':'compute_percentage'},{'name':'power_usage'}]},'rows':[%s]}}]}";

    @BeforeEach
    void oneCardWithTwoWorkers() {
        node("", "gpu-a", "w1", "w2");
        serve("/api/v1/workers/w1", metrics(30));
        serve("/api/v1/workers/w2", metrics(15));
    }

    @Test
    void cardsWithAPlaceholderForAUuidStayApartAndKeepTheirWorkers() throws SourceException {
        pods("n1", "n2");
        node(proxy("n1"), "gpu-00000000-0000", "w1");
        node(proxy("n2"), "gpu-00000000-0000", "w2");

        assertThat(throughKubernetes().read().gpus())
                .extracting(Gpu::node, card -> card.owners().size())
                .containsExactly(tuple("n1", 1), tuple("n2", 1));
    }

    @Test
    void aCardsLoadIsTheSumOfItsWorkersAndSaysSo() throws SourceException {
        Report report = direct().read();
        assertThat(report.gpus()).singleElement().satisfies(card -> {
            assertThat(card)
                    .extracting(
                            Gpu::key,
                            Gpu::node,
                            Gpu::utilizationPercent,
                            Gpu::memoryUsedBytes,
                            Gpu::temperatureC,
                            Gpu::faults)
                    .containsExactly("a", "127.0.0.1", 45.0, 200L, null, List.of());
            assertThat(card.estimated(GpuMetric.LOAD)).isTrue();
        });
        assertThat(report.workers())
                .extracting(worker -> worker.percentInAll(worker.limits()))
                .containsOnly(25.0);
        assertThat(report.toString()).doesNotContain("hush");
    }

    @Test
    void anOldServerCannotTellAndThatIsNotZero() throws SourceException {
        serve("/api/v1/workers/w1", "{'data':{'worker_uid':'w1'}}");
        Report report = direct().read();
        assertThat(report.workers())
                .extracting(Worker::usage, Worker::computePercent)
                .containsExactly(tuple(Worker.Usage.CANNOT_TELL, null), tuple(Worker.Usage.MEASURED, 15.0));
        assertThat(report.gpus().get(0).utilizationPercent()).isNull();
        assertThat(report.notes()).containsExactly(Message.of("tensorfusion.noWorkerMetrics"));
        assertThat(report.problems()).isEmpty();
    }

    @Test
    void theFirstGenerationIsToldFromAWrongAddress() throws SourceException {
        replies.clear();
        assertFails(SourceState.ERROR, "source.unexpectedReply", direct()::read);
        serve("/healthz", "{'status':'ok'}");
        assertThat(direct().read().notes()).containsExactly(Message.of("tensorfusion.firstGeneration"));
    }

    @Test
    void anEmptyBodyFailsThePollAndANullListDoesNot() throws SourceException {
        serve("/api/v1/workers", "");
        assertFails(SourceState.ERROR, "source.emptyReply", direct()::read);
        serve("/api/v1/workers", "{'data':null}");
        assertThat(direct().read().gpus()).extracting(Gpu::state).containsExactly(GpuState.NO_DATA);
    }

    @Test
    void manyWorkersTakeTurnsAndAnIdCannotChooseTheRoute() throws SourceException {
        node(
                "",
                "gpu-a",
                Stream.concat(IntStream.range(0, 20).mapToObj(i -> "w" + i), Stream.of("../pod", "w1/snapshot"))
                        .toArray(String[]::new));
        Source source = direct();
        assertThat(source.read().problems()).extracting(Message::key).containsExactly("source.skipped");
        assertThat(requests)
                .hasSize(22)
                .allMatch(request -> request.getUrl().encodedPath().matches("/api/v1/(devices|workers(/w\\d+)?)"));
        requests.clear();
        source.read();
        source.read();
        assertThat(requests)
                .hasSize(20)
                .extracting(request -> request.getUrl().encodedPath())
                .filteredOn(path -> path.contains("workers/"))
                .doesNotHaveDuplicates();
        requests.clear();
        source.expireCaches();
        source.read();
        assertThat(requests).hasSize(22);
    }

    @Test
    void greptimeReplacesTheEstimateAndAloneGetsThePassword() throws SourceException {
        long now = TestSources.START.getEpochSecond();
        serve("/v1/sql", USAGE.formatted("['gpu-a',%d,80,250000],['gpu-a',%d,60,200]".formatted(now - 20, now - 80)));
        Source source = withGreptime();
        Gpu card = source.read().gpus().get(0);
        assertThat(card)
                .extracting(Gpu::utilizationPercent, Gpu::powerWatts, Gpu::measuredAt)
                .containsExactly(80.0, null, TestSources.START.minusSeconds(20));
        assertThat(card.provenanceOf(GpuMetric.LOAD)).isEqualTo(new Provenance("shares", "GreptimeDB", false));
        assertThat(((GpuPast) source)
                        .past(TestSources.START.minusSeconds(3600), TestSources.START, Set.of(GpuMetric.LOAD)))
                .extracting(frame -> frame.value(0, GpuMetric.LOAD))
                .containsExactly(60.0, 80.0);
        assertThat(requests).allSatisfy(request -> {
            boolean database = request.getUrl().encodedPath().equals("/v1/sql");
            assertThat(request.getHeaders().get("Authorization") != null).isEqualTo(database);
            assertThat(database ? request.getBody().utf8() : request.getMethod())
                    .startsWith(database ? "sql=SELECT" : "GET");
        });
    }

    @Test
    void aMissingTableIsANoteAndABrokenDatabaseAProblem() throws SourceException {
        replies.put("/v1/sql", reply(400, "{\"error\":\"Table not found: greptime.public.tf_gpu_usage\"}"));
        assertThat(withGreptime().read().notes()).extracting(Message::key).containsExactly("tensorfusion.noTable");
        replies.put("/v1/sql", reply(500, "{\"error\":\"disk full\"}"));
        Report report = withGreptime().read();
        assertThat(report.problems()).singleElement().asString().contains("disk full");
        assertThat(report.gpus()).hasSize(1);
    }

    @Test
    void aNodeThatFailsKeepsItsRowsAsOldOnes() throws SourceException {
        pods("left", "right");
        node(proxy("left"), "gpu-a", "w1");
        node(proxy("right"), "gpu-b", "w2");
        serve(
                "/apis/tensor-fusion.ai/v1/gpus",
                "{'items':[{'metadata':{'annotations':{'tensor-fusion.ai/gpu-missing-since':'x'}},'status':{'uuid':'gpu-c'}}]}");
        Source source = throughKubernetes();
        assertThat(source.read().problems()).isEmpty();
        replies.put(proxy("right") + "/api/v1/devices", reply(503, "no route"));
        Report report = source.read();
        assertThat(report.gpus())
                .extracting(
                        Gpu::node,
                        card -> card.origins().get(0).carriedOver(),
                        card -> card.faults().size())
                .containsExactly(tuple("left", false, 0), tuple("right", true, 0), tuple(null, false, 1));
        assertThat(report.workers()).hasSize(2);
        assertThat(report.problems()).singleElement().asString().contains("right");
    }

    @ParameterizedTest
    @CsvSource({
        "77500m,77.5",
        "1k,1000",
        "23040Mi,24159191040",
        "2G,2e9",
        "1e3,1000",
        "2E,2e18",
        "5n,5e-9",
        "1Ei,1152921504606846976",
        "1.2.3,",
        "lots,",
        "1e999,"
    })
    void readsQuantities(String text, Double value) {
        assertThat(JsonValues.quantity(TextNode.valueOf(text))).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", url: 'http://a', kubernetes: b"})
    void needsEitherAUrlOrACluster(String keys, @TempDir Path folder) {
        ConfigParser parser =
                new ConfigParser(List.of(new TensorFusionType()), new UserFolders(folder, folder, folder, folder));
        assertThatThrownBy(() -> parser.parse(
                        "connections: [{name: a, type: tensorfusion" + keys + "}]", folder.resolve("config.yaml")))
                .isInstanceOfSatisfying(
                        ConfigException.class,
                        e -> assertThat(e.reason().toString()).contains("urlOrKubernetes"));
    }

    private void node(String root, String card, String... workers) {
        serve(
                root + "/api/v1/devices",
                "{'data':[{'UUID':'" + card + "','MaxTflops':100,'Healthy':false,'Properties':null}]}");
        serve(
                root + "/api/v1/workers",
                Arrays.stream(workers)
                        .map(id ->
                                "{'WorkerInfo':{'WorkerUID':'%s','AllocatedDevices':['%s'],'Limits':{'tflops':'25'},'Labels':{'k':'hush'}},'Envs':{'K':'hush'}}"
                                        .formatted(id, card))
                        .collect(Collectors.joining(",", "{'data':[", "]}")));
    }

    private static String metrics(int percent) {
        return "{'data':{'metrics':{'gpu-a':{'7':{'ComputePercentage':" + percent + ",'MemoryBytes':100}}}}}";
    }
}
