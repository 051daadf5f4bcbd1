package dev.pcmconsole.app.kit.gpus;

import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Allowance;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuAllocations;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows the values of cards and workers, the same way in every part of the view. */
public record CardWords(Presenter show) {
    private static final double GIB = 1L << 30;

    public Shown status(Gpu card) {
        Texts texts = show.texts();
        Instant since = card.state() == GpuState.NO_DATA && !card.measured() ? card.measuredAt() : null;
        since = card.state() == GpuState.IDLE ? card.idleSince() : since;
        return show.state(card)
                .withAside(
                        since == null
                                ? ""
                                : texts.get("tasks.for", texts.formats().age(since)));
    }

    public Shown load(Gpu card) {
        return estimated(card, GpuMetric.LOAD, show.percent(card.utilizationPercent()));
    }

    public Shown memory(Gpu card) {
        return estimated(card, GpuMetric.MEMORY, memory(card.memoryUsedBytes(), card.memoryTotalBytes()));
    }

    /** GiB on both sides, since a column of mixed units cannot be read at a glance. */
    public Shown memory(@Nullable Long used, @Nullable Long total) {
        if (used == null || total == null || total == 0) {
            return show.share(used, total, Unit.BYTES);
        }
        Formats formats = show.texts().formats();
        return Shown.bar((double) used / total, formats.number(gibibytes(used, 100)))
                .withAside("/ " + formats.number(gibibytes(total, 30)) + " GiB");
    }

    /** The bar is full at the worker's limit. */
    public Shown load(Worker worker) {
        Double used = worker.computePercent();
        Double limit = worker.percentInAll(worker.limits());
        Formats formats = show.texts().formats();
        if (used == null) {
            return Shown.text(null)
                    .withAside(
                            worker.usage() == Worker.Usage.CANNOT_TELL
                                    ? show.texts().word(worker.usage())
                                    : "");
        }
        return limit == null
                ? show.percent(used)
                : Shown.bar(used / limit, formats.number(Math.rint(used)))
                        .withAside("/ " + formats.quantity(limit, Unit.PERCENT));
    }

    public Shown memory(Worker worker) {
        return memory(worker.memoryUsedBytes(), worker.bytesInAll(worker.limits()));
    }

    public Shown owner(GpuOwner owner) {
        if (owner.task() != null) {
            return show.link(RowKind.TASKS, owner.task(), owner.name())
                    .withAside(owner.inferred() ? show.texts().get("common.inferred") : "");
        }
        if (owner.serving() != null) {
            return show.link(RowKind.SERVING, owner.serving(), owner.name());
        }
        return owner.equals(GpuOwner.UNNAMED)
                ? Shown.NOTHING.withAside(show.texts().get("gpus.ownerUnknown"))
                : Shown.text(owner.name());
    }

    /** Who holds the card. A busy card with no known holder says so. */
    public List<Shown> owners(Gpu card) {
        if (card.namedHolders().isEmpty()) {
            Double load = card.utilizationPercent();
            return List.of(Shown.NOTHING.withAside(
                    load != null && load < Gpu.IDLE_PERCENT && !card.occupied()
                            ? show.texts().get("gpus.noOwner")
                            : show.texts().get("gpus.ownerUnknown")));
        }
        return card.namedHolders().stream().map(this::owner).distinct().toList();
    }

    /** The users of the work on a card. A holder that is only inferred names nobody. */
    public List<Shown> users(Gpu card, Fleet fleet) {
        GpuAllocations allocations = new GpuAllocations(fleet);
        return card.namedHolders().stream()
                .filter(owner -> !owner.inferred())
                .map(allocations::userOf)
                .filter(Objects::nonNull)
                .distinct()
                .map(show::user)
                .toList();
    }

    /** TensorFusion's own words, such as {@code high} or {@code soft}. Any other is shown as it came. */
    public Shown term(@Nullable String word) {
        Texts texts = show.texts();
        return word == null
                ? Shown.text(null)
                : Shown.text(
                        switch (Names.lower(word)) {
                            case "low" -> texts.get("gpus.term.low");
                            case "medium" -> texts.get("gpus.term.medium");
                            case "high" -> texts.get("gpus.term.high");
                            case "critical" -> texts.get("gpus.term.critical");
                            case "shared" -> texts.get("gpus.term.shared");
                            case "soft" -> texts.get("gpus.term.soft");
                            case "hard" -> texts.get("gpus.term.hard");
                            case "partitioned" -> texts.get("gpus.term.partitioned");
                            default -> word;
                        });
    }

    public Shown allowance(@Nullable Allowance amount) {
        Formats formats = show.texts().formats();
        return Shown.text(
                amount == null
                        ? null
                        : Names.blankToNull(Stream.of(
                                        Optional.ofNullable(amount.tflops())
                                                .map(tflops -> formats.number(tflops) + " TFLOPS"),
                                        Optional.ofNullable(amount.computePercent())
                                                .map(percent -> formats.quantity(percent, Unit.PERCENT)),
                                        Optional.ofNullable(amount.vramBytes())
                                                .map(bytes -> formats.quantity(bytes, Unit.BYTES)))
                                .flatMap(Optional::stream)
                                .collect(Collectors.joining(" · "))));
    }

    private static double gibibytes(long bytes, int wholeFrom) {
        return bytes >= wholeFrom * GIB ? Math.rint(bytes / GIB) : Math.rint(bytes * 10 / GIB) / 10;
    }

    private static Shown estimated(Gpu card, GpuMetric metric, Shown figure) {
        return card.estimated(metric)
                ? new Shown("≈ " + figure.text(), figure.aside(), null, figure.ratio(), null, false)
                : figure;
    }
}
