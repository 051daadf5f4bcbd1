package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.gpus.CardWords;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.CountedGpu;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.services.text.Texts;
import java.util.List;

/** What is said of a card that only its scheduler knows of. It has no figures and no index. */
record CountedDetail(Presenter show) {
    Shown status(CountedGpu card) {
        Texts texts = show.texts();
        Shown status = switch (card.allocation()) {
            case ALLOCATED -> Shown.marked(Mark.RUNNING, texts.get("gpus.counted.allocated"));
            case UNALLOCATED -> Shown.marked(Mark.GOOD, texts.get("gpus.counted.unallocated"));
            case UNAVAILABLE -> Shown.marked(Mark.WARNING, texts.get("gpus.counted.unavailable"));
            case UNHEALTHY -> Shown.marked(Mark.BAD, texts.get("gpus.counted.unhealthy"));
            case UNKNOWN -> Shown.marked(Mark.UNKNOWN, texts.get("gpus.counted.unknown"));
        };
        return status.withAside(texts.get("gpus.map.notMeasured"));
    }

    /** Each with its job id or its pod, since many jobs have one name. */
    List<Shown> holders(CountedGpu counted) {
        List<GpuOwner> owners = counted.card().owners();
        if (owners.isEmpty() && counted.allocation() == CountedGpu.Allocation.ALLOCATED) {
            return List.of(Shown.NOTHING.withAside(show.texts().get("gpus.ownerUnknown")));
        }
        return owners.stream()
                .map(owner -> new CardWords(show).owner(owner).withAside(owner.isJob() ? owner.id() : ""))
                .distinct()
                .toList();
    }

    void describe(CountedGpu counted, Fleet fleet, DetailBuilder detail) {
        Gpu card = counted.card();
        detail.status(status(counted))
                .facts("field.heldBy", holders(counted))
                .facts("field.user", new CardWords(show).users(card, fleet))
                .facts("field.tenant", card.tenants().stream().map(show::tenant).toList())
                .ifKnown("field.model", card.model())
                .fact("field.participant", show.participant(card.participant()));
        fleet.nodes().stream()
                .filter(node -> node.name().equals(card.node())
                        && card.isOn(node.participant().key()))
                .findFirst()
                .ifPresent(node -> detail.fact(
                                "field.node",
                                show.link(RowKind.NODES, node.key(), node.name())
                                        .withAside(show.state(node).text()))
                        .ifKnown("field.reason", node.reason())
                        .fact("field.gpuUsed", show.allocated(node.gpus())));
        detail.fact("field.utilizationPercent", Shown.text(show.texts().get("gpus.counted.why")));
    }
}
