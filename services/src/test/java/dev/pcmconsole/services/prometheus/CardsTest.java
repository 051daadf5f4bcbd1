package dev.pcmconsole.services.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuPartition;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CardsTest extends PrometheusFixture {
    @Test
    void readsACard() throws SourceException {
        String labels = "UUID=GPU-AB12 gpu=3 device=nvidia3 Hostname=n1 modelName=L40 pci_bus_id=0:1 cluster=east"
                + " DCGM_FI_DRIVER_VERSION=550.1";
        store("DEV_GPU_UTIL", labels, "73");
        store("PROF_GR_ENGINE_ACTIVE", labels, "0.5");
        store("DEV_FB_USED", labels, "1000");
        store("DEV_FB_FREE", labels, "2900");
        store("DEV_FB_RESERVED", labels, "100");
        store("DEV_GPU_TEMP", labels, "64");
        store("DEV_POWER_USAGE", labels, "210.25");

        assertThat(source.read())
                .isEqualTo(Report.at(TestSources.START)
                        .gpus(List.of(GpuBuilder.builder()
                                .key("ab12")
                                .node("n1")
                                .index(3)
                                .model("L40")
                                .pciAddress("0:1")
                                .driver("550.1")
                                .minorNumber(3)
                                .baselineBytes(Gpu.SMALL_BASELINE_BYTES)
                                .exporter("DCGM")
                                .utilizationPercent(73.0)
                                .memoryUsedBytes(1000 * MIB)
                                .memoryTotalBytes(4000 * MIB)
                                .temperatureC(64.0)
                                .powerWatts(210.25)
                                .labels(Map.of(
                                        "job", "metrics", "instance", "n1:9500", "cluster", "east", "Hostname", "n1"))
                                .measuredAt(TestSources.START)
                                .origins(List.of(new Origin("gpus", "ab12")))
                                .build()))
                        .build());
    }

    @ParameterizedTest
    @CsvSource({
        "hostname=new, new",
        "Hostname=old, old",
        "Hostname=localhost node=worker-2, worker-2",
        "Hostname=collector-1 pod=collector-1 kubernetes_node=worker-3, worker-3",
        "hostname=localhost, n1"
    })
    void findsTheNode(String labels, String node) throws SourceException {
        store("DEV_GPU_TEMP", "UUID=a " + labels, "40");

        assertThat(onlyCard().node()).isEqualTo(node);
    }

    @ParameterizedTest
    @CsvSource({
        "pod=collector-1 namespace=ops exported_pod=fit-0 exported_namespace=lab, lab/fit-0",
        "pod=collector-1 namespace=ops, ''",
        "pod=fit-0 namespace=lab, lab/fit-0",
        "pod=fit-0 namespace=ops exported_namespace=lab, lab/fit-0",
        "pod=nvidia-dcgm-exporter-zz9 instance=federated:1, ''",
        "pod= namespace=, ''"
    })
    void tellsTheOwnersPodFromTheExporters(String labels, String owner) throws SourceException {
        store("up", "pod=collector-1", "1");
        store("DEV_GPU_TEMP", "UUID=a " + labels, "40");

        Gpu card = onlyCard();

        assertThat(card.owners().stream().map(GpuOwner::id).collect(Collectors.joining()))
                .isEqualTo(owner);
        assertThat(card.labels().values()).doesNotContain("fit-0", "lab");
    }

    @Test
    void countsASharedCardOnce() throws SourceException {
        store("DEV_POWER_USAGE", "UUID=a hpc_job=812", "150");
        store("DEV_POWER_USAGE", "UUID=GPU-A hpc_job=77", "150");

        Gpu card = onlyCard();

        assertThat(card.powerWatts()).isEqualTo(150);
        assertThat(card.owners()).containsExactly(GpuOwner.job("77"), GpuOwner.job("812"));
    }

    @Test
    void joinsThePartitionsOfAMigCard() throws SourceException {
        partition("GPU_I_ID=10 GPU_I_PROFILE=1g.10gb", "0.1", "100", "900");
        partition("GPU_I_ID=2 GPU_I_PROFILE=4g.40gb pod=asr-0 namespace=lab", "0.6", "3000", "1000");

        Gpu card = onlyCard();

        assertThat(card)
                .extracting(Gpu::utilizationPercent, Gpu::memoryUsedBytes, Gpu::memoryTotalBytes, Gpu::powerWatts)
                .containsExactly(50.0, 3100 * MIB, 5000 * MIB, 180.0);
        assertThat(card.partitions())
                .containsExactly(
                        new GpuPartition("2", "4g.40gb", 60.0, 3000 * MIB, 4000 * MIB, List.of("lab/asr-0")),
                        new GpuPartition("10", "1g.10gb", 10.0, 100 * MIB, 1000 * MIB, List.of()));
    }

    @Test
    void takesNeitherAFalseZeroNorAPartialSumFromAMigCard() throws SourceException {
        partition("GPU_I_ID=1", "140737488355330", "100", "900");
        partition("GPU_I_ID=2", "NaN", "2147483634", "900");

        assertThat(onlyCard())
                .extracting("utilizationPercent", "memoryUsedBytes", "memoryTotalBytes")
                .containsOnlyNulls();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2147483632", "9223372036854776000", "140737488355328", "4294967295", "NaN", "+Inf", "-Inf"})
    void turnsSentinelsIntoUnknown(String value) throws SourceException {
        Stream.of("DEV_GPU_UTIL", "PROF_GR_ENGINE_ACTIVE", "DEV_FB_USED", "DEV_GPU_TEMP", "DEV_POWER_USAGE")
                .forEach(metric -> store(metric, "UUID=a", value));

        Report report = source.read();

        assertThat(report.gpus()).extracting(Gpu::measured, Gpu::measuredAt).containsExactly(tuple(false, null));
        assertThat(report.problems()).isEmpty();
    }

    @Test
    void fallsBackToTheEngineLoadAndDoesNotClampAGlitch() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "101");
        store("PROF_GR_ENGINE_ACTIVE", "UUID=a", "2.5e-01");

        assertThat(onlyCard().utilizationPercent()).isEqualTo(25);
    }

    @Test
    void keysACardWithoutUuidByItsPlace() throws SourceException {
        store("DEV_GPU_UTIL", "Hostname=n1 gpu=0", "10");
        store("DEV_GPU_UTIL", "Hostname=n1", "20");

        Report report = source.read();

        assertThat(report.gpus())
                .extracting(Gpu::key, Gpu::utilizationPercent)
                .containsExactly(tuple("gpus/n1/0", 10.0));
        assertThat(report.problems()).extracting(Message::key).containsExactly("source.skipped");
        assertThat(queries.get(2).getUrl().queryParameter("query")).contains("Hostname", "gpu,");
    }

    @Test
    void keepsAVanishedCardForAnHourWithoutFigures() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a Hostname=n1 hpc_job=5", "90");
        source.read();
        stored.clear();
        store("up", "", "0");
        store("up", "job=web instance=shop:80", "0");
        sources.clock.advance(Duration.ofMinutes(59));

        Report report = source.read();

        assertThat(report.gpus())
                .extracting(Gpu::node, Gpu::measured, Gpu::owners, Gpu::measuredAt)
                .containsExactly(tuple("n1", false, List.of(), TestSources.START));
        assertThat(report.notes()).containsExactly(Message.of("prometheus.targetsDown", 1, "n1:9500"));
        assertThat(report.problems()).isEmpty();
        sources.clock.advance(Duration.ofMinutes(2));
        assertThat(source.read().gpus()).isEmpty();
    }

    @Test
    void notesExportersThatWereDownFromTheStart() throws SourceException {
        store("up", "job=dcgm-exporter instance=n2:1", "0");
        store("up", "instance=n10:9400", "0");

        assertThat(source.read().notes()).containsExactly(Message.of("prometheus.targetsDown", 2, "n2:1, n10:9400"));
    }

    @Test
    void isContentWithNoExporterAtAll() throws SourceException {
        Report report = source.read();

        assertThat(report.notes()).containsExactly(Message.of("prometheus.noCards"));
        assertThat(report.problems()).isEmpty();
    }

    @Test
    void readsTwentyThousandCardsInThreeQueriesAndSharesTheirLabels() throws SourceException {
        for (int card = 0; card < 20_000; card++) {
            store("DEV_GPU_UTIL", "modelName=L40 UUID=" + card + " instance=n" + card / 8, "50");
        }

        List<Gpu> cards = source.read().gpus();

        assertThat(cards).hasSize(20_000);
        assertThat(queries).hasSize(3);
        assertThat(cards.get(7).labels()).isSameAs(cards.get(0).labels());
        assertThat(cards.get(19_999).model()).isSameAs(cards.get(0).model());
    }

    private void partition(String labels, String engine, String used, String free) {
        String series = "UUID=a " + labels;
        store("DEV_GPU_UTIL", series, "0");
        store("PROF_GR_ENGINE_ACTIVE", series, engine);
        store("DEV_FB_USED", series, used);
        store("DEV_FB_FREE", series, free);
        store("DEV_POWER_USAGE", series, "180");
    }
}
