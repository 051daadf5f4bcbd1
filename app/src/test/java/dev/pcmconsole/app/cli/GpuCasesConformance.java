package dev.pcmconsole.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.RealPrometheus;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code get} prints for inputs that other tools got wrong, and for recordings of a real H200. */
class GpuCasesConformance {
    private static final Path SHARED = Path.of(System.getProperty("pcm.shared"));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            amd-empty-model         ; node model                         ; vm1|Instinct MI300X VF
            amd-zero-uuid           ; node utilizationPercent powerWatts ; vm1|0|140, vm2|95|690
            dcgm-total-memory       ; memoryTotalBytes                   ; 4294967296
            exporter-throttle-names ; temperatureC throttling            ; 91|["thermal"]
            recovery-action         ; state faults                       ; fault|["needs_reset"]
            """)
    void anExportersPageGivesItsRightValues(String name, String fields, String expected) throws IOException {
        try (RealPrometheus prometheus = scraping(page(name))) {
            String config = Run.config(folder, metricsOf(prometheus));

            assertThat(get(config, "gpus", fields)).containsExactlyInAnyOrder(expected.split(", "));
        }
    }

    @Test
    void aSlurmIndexNamesNoHolderWhereTheDeviceFilesAreInAnotherOrder() throws IOException {
        String page = page("slurm-index-is-not-nvml-index");
        try (RealPrometheus prometheus = scraping(page);
                MockWebServer slurm = slurm()) {
            String config = Run.config(folder, schedulerOf(slurm), metricsOf(prometheus));
            assertThat(cardsWithTheirJobs(config)).containsExactly("0:", "1:");
        }
        try (RealPrometheus prometheus =
                        scraping(page.replaceAll("gpu=\"(\\d)\"(.*)nvidia\\d", "gpu=\"$1\"$2nvidia$1"));
                MockWebServer slurm = slurm()) {
            String config = Run.config(folder, schedulerOf(slurm), metricsOf(prometheus));
            assertThat(cardsWithTheirJobs(config)).containsExactly("0:train", "1:");
        }
    }

    @Test
    void aLostCardIsFaultyRaisesAnAlertAndShowsOnItsNode() throws IOException {
        String smi = smiPrinting(SHARED.resolve("cases/smi-lost-card/query-gpu.csv"), Path.of("/dev/null"));
        try (MockWebServer slurm = slurm()) {
            String config = Run.config(folder, schedulerOf(slurm), smi);

            assertThat(get(config, "gpus", "index state faults")).containsExactly("0|busy|[]", "1|fault|[\"missing\"]");
            assertThat(get(config, "alerts", "rule")).contains("gpuFaulty");
            assertThat(get(config, "nodes", "state gpuFaulty gpuFree")).containsExactly("mixed|1|0");
            assertThat(Run.at(folder, config, "get", "nodes").out()).contains("GPU fault");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "idle, free|0|0|34|78.23|[]",
        "held, busy|0|23206035456|36|120.37|[]",
        "busy, busy|99|23206035456|58|691.84|[\"power\"]"
    })
    void anH200IsFreeOnlyWithNoProcessOnIt(String recording, String expected) throws IOException {
        Path recordings = SHARED.resolve("captures/gpu-metrics/h200");
        for (Path xml : List.of(recordings.resolve(recording + ".xml"), Path.of("/dev/null"))) {
            String config = Run.config(folder, smiPrinting(recordings.resolve(recording + ".csv"), xml));

            assertThat(get(
                            config,
                            "gpus",
                            "state utilizationPercent memoryUsedBytes temperatureC powerWatts throttling"))
                    .containsExactly(expected);
            assertThat(get(config, "gpus", "faults")).containsExactly("[]");
        }
    }

    private static String page(String name) throws IOException {
        return Files.readString(SHARED.resolve("cases").resolve(name).resolve("exporter.prom"));
    }

    private RealPrometheus scraping(String page) throws IOException {
        return RealPrometheus.start(Files.createTempDirectory(folder, "prometheus"), () -> page);
    }

    private static String metricsOf(RealPrometheus prometheus) {
        return "{name: gpus, type: prometheus, url: '%s'}".formatted(prometheus.url());
    }

    private static String schedulerOf(MockWebServer slurm) {
        return "{name: lab, type: slurm, url: 'http://127.0.0.1:%d'}".formatted(slurm.getPort());
    }

    private String smiPrinting(Path table, Path xml) throws IOException {
        Path script = Files.writeString(
                folder.resolve("smi.sh"),
                "case $1 in --query-gpu=*) cat '%s';; -q) cat '%s';; esac".formatted(table, xml));
        return "{name: desk, type: nvidia-smi, node: n1, command: [sh, '%s']}".formatted(script);
    }

    /** One node with two cards, of which the case's job has the first. */
    private static MockWebServer slurm() throws IOException {
        Map<String, String> routes = Map.of(
                "ping", "{\"pings\": [{\"pinged\": \"UP\"}]}",
                "jobs", Files.readString(SHARED.resolve("cases/slurm-index-is-not-nvml-index/jobs.json")),
                "partitions", "{\"partitions\": []}",
                "nodes", """
                        {"nodes": [{"name": "n1", "state": ["MIXED"], "cpus": 8, "alloc_cpus": 1, "gres": "gpu:2", "gres_used": "gpu:1(IDX:0)"}]}""");
        MockWebServer server = MockServers.create();
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                String body = routes.get(request.getUrl().encodedPath().replace("/slurm/v0.0.41/", ""));
                return new MockResponse.Builder()
                        .code(body == null ? 404 : 200)
                        .body(body == null ? "" : body)
                        .build();
            }
        });
        server.start(InetAddress.getLoopbackAddress(), 0);
        return server;
    }

    private List<String> cardsWithTheirJobs(String config) throws IOException {
        return get(config, "gpus", "index heldBy").stream()
                .map(row -> row.replace("|", ":").replaceAll("[\\[\\]\"]", ""))
                .sorted()
                .toList();
    }

    /** It leaves out the cards that the test server has on its page anyway. */
    private List<String> get(String config, String kind, String fields) throws IOException {
        Run run = Run.at(folder, config, "get", kind, "-o", "json");
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        return run.json()
                .path("items")
                .valueStream()
                .filter(item -> !item.path("node").asText().equals(RealPrometheus.NODE))
                .map(item -> Stream.of(fields.split(" "))
                        .map(item::required)
                        .map(value -> value.isArray() ? value.toString() : value.asText())
                        .collect(Collectors.joining("|")))
                .toList();
    }
}
