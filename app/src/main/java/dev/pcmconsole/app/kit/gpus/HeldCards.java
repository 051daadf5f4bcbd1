package dev.pcmconsole.app.kit.gpus;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.query.Filter;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Lists, in the detail pane of a task, a serving job or a tenant, the cards and the workers that it holds. */
public record HeldCards(Presenter show, Fleet fleet, DetailBuilder detail) {

    public void list(Predicate<GpuOwner> own, String name, ParticipantRef place) {
        cards(own, place);
        workers(own, Filter.on(place, fleet) + " " + Filter.term("heldBy", name));
    }

    private void cards(Predicate<GpuOwner> own, ParticipantRef place) {
        List<Gpu> cards = fleet.gpus().stream()
                .filter(card -> card.owners().stream().anyMatch(own))
                .sorted(Comparator.comparing(Gpu::name, Names::compare))
                .toList();
        List<GpuOwner> owners = cards.stream()
                .flatMap(card -> card.owners().stream())
                .filter(own)
                .toList();
        String ids = owners.stream().map(GpuOwner::id).distinct().collect(Collectors.joining(",", " owners:", ""));
        detail.list(
                owners.stream().anyMatch(GpuOwner::inferred) ? "gpus.inferredCards" : "word.RowKind.gpus",
                RowKind.GPUS,
                cards,
                Filter.on(place, fleet) + ids,
                new CardWords(show)::load);
    }

    /** The filter finds the same workers in their table. */
    public void workers(Predicate<GpuOwner> own, String filter) {
        List<Worker> workers = fleet.workers().stream()
                .filter(worker -> own.test(worker.owner()))
                .toList();
        detail.list("gpus.workers", RowKind.WORKERS, workers, filter, new CardWords(show)::load);
    }
}
