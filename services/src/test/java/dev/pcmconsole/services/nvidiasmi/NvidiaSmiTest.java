package dev.pcmconsole.services.nvidiasmi;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuProcess;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.gpu.PcieTraffic;
import dev.pcmconsole.model.gpu.Throttle;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NvidiaSmiTest {
    private static final String HEADER =
            "index, uuid, name, utilization.gpu [%], memory.used [MiB], power.draw [W], clocks_event_reasons.active\r\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[N/A]",
                "N/A",
                "[Not Supported]",
                "[Insufficient Permissions]",
                "[Unknown Error]",
                "[Function Not Found]",
                "[Requested functionality has been deprecated]",
                "[GPU requires reset]",
                ""
            })
    void noValueIsUnknownInThatCellOnly(String none) throws SourceException {
        Gpu card = read(HEADER + "0, GPU-A, L4, " + none + ", 12 MiB, 40.50 W, 0x0000000000000024\r\n", "")
                .gpus()
                .get(0);
        assertThat(card)
                .extracting(Gpu::key, Gpu::utilizationPercent, Gpu::memoryUsedBytes, Gpu::powerWatts, Gpu::throttles)
                .containsExactly("a", null, 12L << 20, 40.5, List.of(Throttle.POWER, Throttle.THERMAL));
        assertThat(card.faults()).hasSize(none.contains("reset") ? 1 : 0);
    }

    /** Reported of several monitors: the power vanished with drivers 535 and 570. */
    @ParameterizedTest
    @CsvSource({
        "power_readings,power_draw",
        "gpu_power_readings,power_draw",
        "gpu_power_readings,instant_power_draw",
        "gpu_power_readings,average_power_draw"
    })
    void findsThePowerWhereverTheDriverPutsIt(String section, String element) throws SourceException {
        String xml = "<!DOCTYPE nvidia_smi_log SYSTEM 'absent.dtd'><nvidia_smi_log><gpu><uuid>GPU-A</uuid>"
                + "<module_power_readings><%2$s>999 W</%2$s></module_power_readings><%1$s><%2$s>71.25 W</%2$s></%1$s>"
                        .formatted(section, element)
                + "<pci><rx_util>3 KB/s</rx_util><tx_util>1 KB/s</tx_util></pci></gpu></nvidia_smi_log>";
        assertThat(read(HEADER + "0, GPU-A, L4, 1 %, 1 MiB, [N/A], 0x1", xml)
                        .gpus()
                        .get(0))
                .extracting(Gpu::powerWatts, Gpu::pcie, Gpu::throttles)
                .containsExactly(71.25, new PcieTraffic(4096, 3072.0, 1024.0), List.of());
    }

    @Test
    void aLostCardDoesNotHideTheOthers() throws SourceException {
        Report report = read(
                "Unable to determine the device handle for GPU1: Unknown Error\n" + HEADER
                        + "0, GPU-A, L4, 1 %, 1 MiB, 1 W, 0x0",
                "");
        assertThat(report.gpus())
                .extracting(Gpu::index, Gpu::state)
                .containsExactlyInAnyOrder(tuple(0, GpuState.FREE), tuple(1, GpuState.FAULT));
        assertThat(report.problems()).singleElement().asString().contains("device handle");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1, GPU-B, L4, [GPU is lost], [GPU is lost], 0000:3B:00.0",
                "1, [GPU is lost], [GPU is lost], [GPU is lost], [GPU is lost], [GPU is lost]",
                "Unable to determine the device handle for GPU1: 0000:3B:00.0: Unknown Error",
                "Unable to determine the device handle for GPU0000:3B:00.0: Unknown Error",
                "Unable to determine the device handle for GPU 0000:3b:00.0: GPU is lost.  Reboot the system to recover this GPU",
                ""
            })
    void aLostCardKeepsItsIdentityAndIsFaulty(String line) throws SourceException {
        String first =
                "index, uuid, name, utilization.gpu [%], memory.used [MiB], pci.bus_id\n0, GPU-A, L4, 0 %, 0 MiB, 00000000:1A:00.0\n";
        AtomicReference<String> table = new AtomicReference<>(first + "1, GPU-B, L4, 0 %, 0 MiB, 00000000:3B:00.0");
        Source source = source(arguments -> new SmiRunner.Output(0, table.get()));
        source.read();
        table.set(first + line);

        assertThat(source.read().gpus())
                .extracting(Gpu::key, Gpu::index, Gpu::model, Gpu::faults)
                .containsExactly(
                        tuple("a", 0, "L4", List.of()),
                        tuple("b", 1, "L4", List.of(new GpuFault(GpuFault.Kind.MISSING, null))));
    }

    @ParameterizedTest
    @CsvSource({
        "None,''",
        "[N/A],''",
        "Reset,NEEDS_RESET",
        "Drain and Reset,NEEDS_RESET",
        "Reboot,NEEDS_REBOOT",
        "Drain P2P,UNHEALTHY"
    })
    void aRecoveryActionInTheTableOrTheXmlIsAFault(String action, String fault) throws SourceException {
        String xml =
                "<log><gpu><uuid>GPU-B</uuid><gpu_recovery_action>" + action + "</gpu_recovery_action></gpu></log>";

        assertThat(read("uuid, gpu_recovery_action\nGPU-A, " + action + "\nGPU-B, [N/A]", xml)
                        .gpus())
                .extracting(card ->
                        card.faults().stream().map(GpuFault::kind).toList().toString())
                .containsExactly("[" + fault + "]", "[" + fault + "]");
    }

    @Test
    void aProcessMakesItsOwnCardBusyThoughTheUuidsArePlaceholders() throws SourceException {
        String zero = "GPU-00000000-0000-0000-0000-000000000000";
        String xml = "<log><gpu id='0:2'><uuid>" + zero
                + "</uuid><minor_number>5</minor_number><processes><process_info><pid>41</pid>"
                + "<process_name>serve</process_name><used_memory>N/A</used_memory></process_info></processes></gpu></log>";

        assertThat(read(
                                "index, uuid, utilization.gpu [%%], pci.bus_id\n0, %1$s, 0 %%, 0:1\n1, %1$s, 0 %%, 0:2"
                                        .formatted(zero),
                                xml)
                        .gpus())
                .extracting(Gpu::state, Gpu::minorNumber, Gpu::processes)
                .containsExactly(
                        tuple(GpuState.FREE, null, List.of()),
                        tuple(GpuState.BUSY, 5, List.of(new GpuProcess(41L, null, "serve", null, null))));
    }

    @Test
    void asksOnlyForTheOptionalFieldsThatTheProgramKnows() {
        List<String> calls = new ArrayList<>();
        Source source = source(arguments -> {
            calls.add(arguments.get(0));
            return new SmiRunner.Output(
                    9,
                    calls.size() == 1 ? "\"driver_version\"\n\"clocks_throttle_reasons.active\"" : "Driver not loaded");
        });
        assertThat(assertFails(SourceState.ERROR, "smi.failed", source::read).arguments())
                .containsExactly(9, "Driver not loaded");
        assertThat(calls.get(1)).endsWith("power.draw,driver_version,clocks_throttle_reasons.active");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aProgramThatHangsOrIsMissingIsUnreachable() {
        assertFails(
                SourceState.UNREACHABLE,
                "smi.hung",
                () -> new LocalSmi(List.of("sleep"), Duration.ofMillis(100)).run(List.of("600")));
        assertFails(
                SourceState.UNREACHABLE,
                "smi.notStarted",
                () -> new LocalSmi(List.of("./no-such-program"), Duration.ofSeconds(5)).run(List.of()));
    }

    static Report read(String csv, String xml) throws SourceException {
        return source(arguments -> new SmiRunner.Output(0, arguments.contains("-x") ? xml : csv))
                .read();
    }

    private static Source source(Function<List<String>, SmiRunner.Output> smi) {
        return source(smi, "");
    }

    static Source source(Function<List<String>, SmiRunner.Output> smi, String processes) {
        SmiRunner program = new SmiRunner() {
            @Override
            public Output run(List<String> arguments) {
                return smi.apply(arguments);
            }

            @Override
            public String ps(List<String> words) {
                return processes;
            }
        };
        return new NvidiaSmiSource(
                Connection.to("desk", new NvidiaSmiType(), null).build(),
                "desk-1",
                program,
                new TestClock(TestSources.START));
    }
}
