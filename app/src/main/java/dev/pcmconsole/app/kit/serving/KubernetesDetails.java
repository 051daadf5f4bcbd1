package dev.pcmconsole.app.kit.serving;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.Cordon;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What Kubernetes adds to the detail panes and buttons of nodes and tenants. */
public record KubernetesDetails(Presenter show, Fleet fleet, DetailBuilder detail) {
    private static final int MOST_LINES = 32;

    public static List<RowAction<Node>> nodeButtons(ViewContext context) {
        Predicate<Node> known = node -> context.backend().actions().knows(Cordon.On.class, node);
        return List.of(
                RowAction.<Node>confirmed(context.texts().get("serving.button.cordon"), new Cordon.On(), context)
                        .when(known)
                        .unlessAlready(known.and(Cordon::holds))
                        .onKey("O"),
                RowAction.<Node>confirmed(context.texts().get("serving.button.uncordon"), new Cordon.Off(), context)
                        .when(known)
                        .unlessAlready(known.and(node -> !Cordon.holds(node)))
                        .onKey("U"));
    }

    /** How its cards are handed out, and which pods hold them. */
    public void cards(Node node) {
        NodeCards cards = node.cards();
        if (cards == null) {
            return;
        }
        Texts texts = show.texts();
        ServingWords words = new ServingWords(show);
        boolean byMemory = cards.memoryGiB() != null;
        detail.section("serving.node.cards")
                .fact(
                        "serving.node.mode",
                        Shown.text(texts.get(
                                byMemory
                                        ? "serving.node.shared"
                                        : cards.shared() ? "serving.node.sliced" : "serving.node.whole")));
        if (cards.shared() && !byMemory) {
            Double allocated = cards.allocated();
            if (allocated != null) {
                detail.fact("serving.node.allocated", Shown.text(held(allocated)));
            }
            if (node.gpus().total() == null) {
                detail.fact("field.gpus", Shown.text(texts.get("serving.node.uncounted")));
            } else if (allocated != null && node.gpus().used() == null) {
                detail.fact("field.gpuFree", Shown.text(texts.get("serving.node.unlocated")));
            }
        }
        if (byMemory) {
            detail.fact(
                    "serving.gpuMemory",
                    words.gibibytes(cards.allocatedMemoryGiB())
                            .withAside("/ " + words.gibibytes(cards.memoryGiB()).text()));
        }
        detail.fact(
                "field.gpuUnhealthy",
                cards.unhealthy() == 0
                        ? show.count(0)
                        : Shown.marked(Mark.BAD, show.count(cards.unhealthy()).text()));
        Map<String, Link> jobs = jobsOn(node);
        cards.holders().stream().limit(MOST_LINES).forEach(holder -> {
            Link job = jobs.get(holder.pod());
            Shown name = Shown.text(holder.pod());
            Shown amount = holder.memoryGiB() > 0
                    ? words.gibibytes(holder.memoryGiB())
                    : Shown.text(holder.gpus() == 0 ? texts.get("serving.node.share") : held(holder.gpus()));
            detail.item(
                    job == null ? name : name.linkedTo(job),
                    amount.withAside(
                            holder.cards().isEmpty()
                                    ? ""
                                    : texts.get("serving.card", String.join(", ", holder.cards()))));
        });
    }

    private String held(double cards) {
        return cards > 0 && cards < 1
                ? show.texts()
                        .get(
                                "serving.node.partOfCard",
                                show.quantity(100 * cards, Unit.PERCENT).text())
                : show.texts().get("common.gpus", cards);
    }

    /** Its serving jobs. */
    public void work(Tenant tenant) {
        List<ServingJob> jobs = fleet.serving().stream()
                .filter(job -> tenant.name().equals(job.tenant()))
                .sorted(Comparator.comparing(ServingJob::health))
                .toList();
        detail.list(
                "word.RowKind.serving",
                RowKind.SERVING,
                jobs,
                Filter.term("tenant", tenant.name()),
                new ServingWords(show)::health);
    }

    private Map<String, Link> jobsOn(Node node) {
        Map<String, Link> byPod = new HashMap<>();
        String place = node.participant().key();
        fleet.serving().stream()
                .filter(job -> job.isOn(place))
                .forEach(job -> job.pods().forEach(pod -> byPod.put(pod, Link.toRow(RowKind.SERVING, job.key()))));
        fleet.tasks().stream()
                .filter(task -> task.isOn(place))
                .forEach(task -> task.pods().forEach(pod -> byPod.put(pod, Link.toRow(RowKind.TASKS, task.key()))));
        return byPod;
    }
}
