package dev.pcmconsole.services.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which cards there are, and which of them are free, faulty or throttled. */
class CardStatesTest extends PrometheusFixture {
    @ParameterizedTest
    @CsvSource({
        "nvidia_smi_gpu_recovery_action, 0, '', ''",
        "nvidia_smi_gpu_recovery_action, 4, NEEDS_RESET, ''",
        "nvidia_smi_gpu_recovery_action, 2, NEEDS_REBOOT, ''",
        "nvidia_smi_gpu_recovery_action, 3, UNHEALTHY, ''",
        "nvidia_smi_remapped_rows_pending, 1, NEEDS_RESET, ''",
        "nvidia_smi_remapped_rows_failure, 1, ROW_REMAP, ''",
        "nvidia_smi_reset_status_reset_required, 1, NEEDS_RESET, ''",
        "nvidia_smi_clocks_throttle_reasons_sw_power_cap, 1, '', POWER",
        "nvidia_smi_clocks_throttle_reasons_hw_thermal_slowdown, 1, '', THERMAL",
        "nvidia_smi_clocks_throttle_reasons_hw_slowdown, 1, '', HARDWARE",
        "nvidia_smi_clocks_event_reasons_active, 1, '', ''",
        "DEV_GET_GPU_RECOVERY_ACTION, 1, NEEDS_RESET, ''",
        "DEV_GPU_RECOVERY_ACTION, 9223372036854775794, '', ''",
        "DEV_ROW_REMAP_PENDING, 1, NEEDS_RESET, ''",
        "DEV_CLOCK_THROTTLE_REASONS, 32, '', THERMAL",
        "DEV_CLOCKS_EVENT_REASONS, 5, '', POWER"
    })
    void readsFaultsAndThrottlingUnderEveryName(String metric, String value, String fault, String throttle)
            throws SourceException {
        store(metric.startsWith("DEV") ? "DEV_GPU_TEMP" : "nvidia_smi_temperature_gpu", "UUID=a uuid=a", "60");
        store(metric, "UUID=a uuid=a", value);

        Gpu card = onlyCard();

        assertThat(card.faults().stream().map(GpuFault::kind).toList()).hasToString("[" + fault + "]");
        assertThat(card.throttles()).hasToString("[" + throttle + "]");
    }

    @ParameterizedTest
    @CsvSource({
        "DEV_GPU_UTIL, DEV_FB_USED, 14, FREE",
        "DEV_GPU_UTIL, DEV_FB_USED, 520, BUSY",
        "gpu_gfx_activity, gpu_used_vram, 283, FREE",
        "gpu_gfx_activity, gpu_used_vram, 20000, BUSY",
        "npu_chip_info_utilization, npu_chip_info_hbm_used_memory, 3400, FREE",
        "npu_chip_info_utilization, npu_chip_info_hbm_used_memory, 9000, BUSY",
        "npu_chip_info_utilization, npu_chip_info_process_info_num, 1, BUSY",
        "nvidia_smi_utilization_gpu_ratio, nvidia_smi_compute_apps, 0, FREE",
        "nvidia_smi_utilization_gpu_ratio, nvidia_smi_compute_apps, 2, BUSY"
    })
    void aCardAtRestIsFreeOnlyWithoutAProcess(String load, String metric, String value, GpuState state)
            throws SourceException {
        String labels = "UUID=a uuid=a gpu_uuid=a vdie_id=a";
        store(load, labels, "0");
        store(metric, labels, value);

        assertThat(onlyCard().state()).isEqualTo(state);
    }

    @ParameterizedTest
    @ValueSource(strings = {"GPU-00000000-0000-0000-0000-000000000000", "0", "0x0", "ffffffff-ffff-ffff", "unknown"})
    void cardsWithAPlaceholderForAUuidStayApart(String uuid) throws SourceException {
        store("DEV_GPU_UTIL", "Hostname=n1 gpu=0 UUID=" + uuid, "10");
        store("DEV_GPU_UTIL", "Hostname=n1 gpu=1 UUID=" + uuid, "20");
        store("DEV_GPU_UTIL", "Hostname=n2 gpu=0 UUID=" + uuid, "30");
        store("nvidia_smi_utilization_gpu_ratio", "instance=n3:1 uuid=" + uuid, "0.5");
        store("nvidia_smi_gpu_info", "instance=n3:1 index=0 uuid=" + uuid, "1");

        assertThat(source.read().gpus())
                .extracting(Gpu::name, Gpu::utilizationPercent)
                .containsExactly(
                        tuple("n1 · GPU 0", 10.0),
                        tuple("n1 · GPU 1", 20.0),
                        tuple("n2 · GPU 0", 30.0),
                        tuple("n3 · GPU 0", 50.0));
    }

    @Test
    void readsTheStatedTotalTheDeviceFileAndTheSeriesOfACardWithNoModel() throws SourceException {
        store("DEV_FB_USED", "UUID=a gpu=0 device=nvidia3", "10");
        store("DEV_FB_FREE", "UUID=a", "7800");
        store("DEV_FB_TOTAL", "UUID=a", "8192");
        store("gpu_gfx_activity", "gpu_uuid=b card_model= card_series=MI210", "1");

        assertThat(source.read().gpus())
                .extracting(Gpu::memoryTotalBytes, Gpu::minorNumber, Gpu::model)
                .containsExactly(tuple(8192 * MIB, 3, null), tuple(null, null, "MI210"));
    }

    @Test
    void aCardIsLostOnlyIfItsExporterGoesOnWithFewerCards() throws SourceException {
        List.of(
                        "UUID=lost instance=n1:1",
                        "UUID=replaced instance=n2:1",
                        "UUID=silent instance=n3:1",
                        "UUID=stays instance=n1:1")
                .forEach(labels -> store("DEV_GPU_TEMP", labels, "40"));
        source.read();
        stored.clear();
        assertThat(source.read().gpus())
                .hasSize(4)
                .allMatch(card -> card.faults().isEmpty());
        store("DEV_GPU_TEMP", "UUID=stays instance=n1:1", "40");
        store("DEV_GPU_TEMP", "UUID=new instance=n2:1", "40");
        source.read();

        assertThat(source.read().gpus())
                .filteredOn(card -> !card.faults().isEmpty())
                .extracting(Gpu::key, Gpu::faults)
                .containsExactly(tuple("lost", List.of(new GpuFault(GpuFault.Kind.MISSING, null))));
    }
}
