package dev.pcmconsole.app.view.gpus;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.gpus.CardWords;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuDevice;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuPartition;
import dev.pcmconsole.model.gpu.GpuProcess;
import dev.pcmconsole.model.gpu.PcieTraffic;
import dev.pcmconsole.model.gpu.Provenance;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The detail pane of a card. */
record CardDetail(Presenter show, CardWords words) {
    void describe(Gpu card, Fleet fleet, DetailBuilder detail) {
        Texts texts = show.texts();
        detail.status(words.status(card))
                .facts("alertmanager.title", AlertWords.foreignAbout(card, fleet, texts))
                .facts(
                        "field.faults",
                        card.faults().stream()
                                .map(fault -> Shown.marked(Mark.BAD, texts.get(fault.describe())))
                                .toList())
                .facts(
                        "field.throttling",
                        card.throttles().stream()
                                .map(cause -> Shown.marked(Mark.WARNING, texts.word(cause)))
                                .toList())
                .fact("field.model", Shown.text(card.model()))
                .fact(
                        "field.participant",
                        card.participant() == null
                                ? Shown.text(texts.get("gpus.unassigned"))
                                : show.participant(card.participant()))
                .fact("field.node", node(card, fleet))
                .facts("field.heldBy", words.owners(card))
                .facts("field.user", words.users(card, fleet))
                .facts("field.tenant", card.tenants().stream().map(show::tenant).toList())
                .fact("field.utilizationPercent", words.load(card))
                .fact("field.gpus.memoryUsedBytes", words.memory(card))
                .fact("field.temperatureC", show.temperature(card))
                .fact("field.powerWatts", show.quantity(card.powerWatts(), Unit.WATTS))
                .ifKnown("field.pcieBytesPerSecond", pcie(card.pcie()))
                .ifKnown(
                        "gpus.pastXid",
                        card.pastXid() == null
                                ? Shown.text(null)
                                : Shown.text(card.pastXid().toString()).withAside(texts.get("gpus.pastXid.when")))
                .fact("field.measured", show.ago(card.measuredAt()));
        processes(card, detail);
        workers(card, fleet, detail);
        pods(card, detail);
        partitions(card, detail);
        provenance(card, detail);
        detail.section("gpus.device")
                .fact("field.id", Shown.code(card.key()))
                .ifKnown("gpus.pci", Shown.code(card.pciAddress()))
                .ifKnown("gpus.driver", card.driver());
        Optional.ofNullable(card.device()).ifPresent(device -> device(device, detail));
        detail.section("field.labels");
        new TreeMap<>(card.labels()).forEach((key, value) -> detail.item(Shown.text(key), Shown.text(value)));
    }

    private Shown pcie(@Nullable PcieTraffic traffic) {
        Formats formats = show.texts().formats();
        if (traffic == null || traffic.received() == null) {
            return show.quantity(traffic == null ? null : traffic.total(), Unit.BYTES_PER_SECOND);
        }
        return Shown.text(show.texts()
                .get(
                        "gpus.pcie",
                        formats.quantity(traffic.received(), Unit.BYTES_PER_SECOND),
                        formats.quantity(traffic.sent(), Unit.BYTES_PER_SECOND)));
    }

    private void workers(Gpu card, Fleet fleet, DetailBuilder detail) {
        List<Worker> own = fleet.workers().stream()
                .filter(worker -> worker.cards().contains(card.key()))
                .toList();
        detail.list("gpus.workers", RowKind.WORKERS, own, Filter.term("gpus", card.key()), words::memory);
    }

    private void processes(Gpu card, DetailBuilder detail) {
        detail.section("gpus.processes");
        if (card.processes().contains(GpuProcess.UNKNOWN)) {
            detail.fact("gpus.processes.count", show.count(card.processes().size()));
        }
        card.processes().stream()
                .filter(process -> process.pid() != null)
                .forEach(process -> process(process, requireNonNullElse(process.user(), ""), detail));
    }

    void process(GpuProcess process, String heading, DetailBuilder detail) {
        detail.item(
                        Shown.text(heading).withAside("PID " + process.pid()),
                        show.quantity(process.memoryBytes(), Unit.BYTES))
                .ifKnown("tasks.command", Shown.code(process.command()))
                .ifKnown("field.started", show.time(process.started()));
    }

    private void pods(Gpu card, DetailBuilder detail) {
        detail.section("gpus.pods");
        card.owners().stream()
                .filter(owner -> !owner.isJob() && !owner.equals(GpuOwner.UNNAMED))
                .forEach(owner -> detail.item(
                        Shown.text(owner.id()),
                        Shown.NOTHING.withAside(
                                owner.task() == null && owner.serving() == null
                                        ? show.texts().get("gpus.noTask")
                                        : "")));
    }

    private void partitions(Gpu card, DetailBuilder detail) {
        detail.section("field.partitions");
        for (GpuPartition part : card.partitions()) {
            Shown memory = show.share(part.memoryUsedBytes(), part.memoryTotalBytes(), Unit.BYTES);
            detail.item(
                    Shown.text(requireNonNullElse(part.profile(), part.id()))
                            .withAside(memory.unknown() ? "" : memory.asText()),
                    show.percent(part.utilizationPercent()));
            card.owners().stream()
                    .filter(owner -> part.owners().contains(owner.id()))
                    .forEach(owner -> detail.fact("field.heldBy", words.owner(owner)));
        }
    }

    private void provenance(Gpu card, DetailBuilder detail) {
        Texts texts = show.texts();
        detail.section("gpus.figuresFrom");
        for (GpuMetric metric : GpuMetric.values()) {
            Provenance from = card.provenanceOf(metric);
            if (metric.of(card) != null) {
                detail.item(
                        Shown.text(texts.word(metric)),
                        Shown.text(from.estimated() ? texts.get("gpus.workersSum") : from.instrument())
                                .withAside(from.source()));
            }
        }
    }

    private void device(GpuDevice device, DetailBuilder detail) {
        Texts texts = show.texts();
        String abilities = device.abilities().stream().sorted().map(texts::word).collect(Collectors.joining(", "));
        detail.ifKnown("gpus.vendor", device.vendor())
                .ifKnown("gpus.numa", show.quantity(device.numaNode(), Unit.CODE))
                .ifKnown("gpus.tflops", show.count(device.tflops()))
                .ifKnown(
                        "field.isolation",
                        words.term(device.isolation()).withAside(requireNonNullElse(device.isolationPolicy(), "")))
                .ifKnown("gpus.abilities", Names.blankToNull(abilities))
                .ifKnown("gpus.maxPartitions", show.count(device.maxPartitions()))
                .ifKnown("gpus.maxWorkers", show.count(device.maxWorkers()))
                .ifKnown("gpus.unreserved", words.allowance(device.unreserved()));
        GpuDevice.NodeTotals node = device.node();
        if (node != null) {
            detail.section("gpus.wholeNode")
                    .ifKnown("field.gpus", show.count(node.cards()))
                    .ifKnown("gpus.capacity", words.allowance(node.total()))
                    .ifKnown("gpus.unreserved", words.allowance(node.unreserved()));
        }
    }

    private Shown node(Gpu card, Fleet fleet) {
        return fleet.nodes().stream()
                .filter(node -> node.name().equals(card.node())
                        && card.isOn(node.participant().key()))
                .findFirst()
                .map(node -> show.link(RowKind.NODES, node.key(), node.name()))
                .orElse(Shown.text(card.node()));
    }
}
