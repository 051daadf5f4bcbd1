package dev.pcmconsole.services.nvidiasmi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmiRecordingsConformance {
    private static final Path RECORDINGS = Path.of(System.getProperty("pcm.shared"), "captures", "gpu-metrics");

    @Test
    void readsAMigCardAndACardOnWindows() throws Exception {
        assertThat(card("h100-mig"))
                .extracting(
                        Gpu::utilizationPercent,
                        Gpu::memoryUsedBytes,
                        Gpu::memoryTotalBytes,
                        Gpu::temperatureC,
                        Gpu::powerWatts,
                        Gpu::faults)
                .containsExactly(null, 11_125L << 20, 81_559L << 20, 53.0, 433.78, List.of());
        assertThat(card("rtx2080-windows"))
                .extracting(Gpu::utilizationPercent, Gpu::model, Gpu::driver, Gpu::powerWatts)
                .containsExactly(7.0, "NVIDIA GeForce RTX 2080 SUPER", "610.62", 97.99);
        assertThat(card("h100").state()).isEqualTo(GpuState.BUSY);
    }

    @ParameterizedTest
    @CsvSource({"525,150.25", "535,150.25", "595,150.25"})
    void readsThePowerOfEachLayout(String driver, double watts) throws IOException {
        assertThat(SmiXml.read(Files.readString(RECORDINGS.resolve("nvidia-smi-" + driver + ".xml"))))
                .extracting(SmiXml.Extra::watts)
                .containsExactly(watts);
    }

    private static Gpu card(String name) throws Exception {
        return NvidiaSmiTest.read(Files.readString(RECORDINGS.resolve("nvidia-smi-" + name + ".csv")), "")
                .gpus()
                .get(0);
    }
}
