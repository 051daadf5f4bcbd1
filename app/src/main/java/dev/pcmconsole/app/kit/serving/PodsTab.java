package dev.pcmconsole.app.kit.serving;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.detail.LineList;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.model.task.PodReport;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Each pod of a serving job or a task, with its node, its cards and its warnings. */
public final class PodsTab implements DetailTab {
    private static final int LISTED = 40;

    private final Presenter show;
    private final Texts texts;
    private final ServingWords words;
    private final Node node;
    private final LatestJob<List<Detail.Line>> lines;

    public PodsTab(ViewContext context) {
        show = context.presenter();
        texts = context.texts();
        words = new ServingWords(show);
        LineList list = new LineList(context);
        node = list.scrolledBy(Styled.scrolling(Styled.as(new VBox(list), "gapped")));
        lines = new LatestJob<>(context.background(), list::show);
    }

    public static String about(Warning event, Texts texts) {
        return texts.get("serving.eventTimes", event.count(), texts.formats().ago(event.time()));
    }

    @Override
    public String label() {
        return texts.get("serving.pods");
    }

    @Override
    public boolean offers(Row row) {
        return !instances(row).isEmpty() || !warnings(row).isEmpty();
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void show(Row row, ScopedFleet fleet) {
        lines.submit(() -> describe(row, fleet.whole()));
    }

    private List<Detail.Line> describe(Row row, Fleet fleet) {
        Map<String, List<Gpu>> cards = cardsByPod(row, fleet);
        List<Detail.Line> all = new ArrayList<>();
        warnings(row).stream()
                .filter(event -> !event.subject().startsWith("Pod/"))
                .map(this::line)
                .forEach(all::add);
        instances(row).stream()
                .sorted(Comparator.comparing(Instance::ready))
                .limit(LISTED)
                .forEach(pod -> {
                    all.add(new Detail.Line(Detail.Style.HEADING, Shown.text(pod.name()), Shown.NOTHING));
                    all.add(fact("field.state", words.status(pod)));
                    all.add(fact(
                            "serving.containers",
                            Shown.text(texts.get(
                                    "serving.containersReady", pod.readyContainers(), pod.totalContainers()))));
                    all.add(fact("field.restarts", show.count(pod.restarts())));
                    all.add(fact("field.node", nodeOf(pod, row)));
                    all.add(fact("field.address", Shown.code(pod.ip())));
                    all.add(fact("field.started", show.ago(pod.created())));
                    ServingMetrics own = row instanceof ServingJob job
                            ? job.metrics().only(figures -> figures.isOf(pod))
                            : ServingMetrics.UNKNOWN;
                    if (own.measured()) {
                        all.add(fact("serving.requests", new RequestWords(show).brief(own)));
                    }
                    cards.getOrDefault(pod.name(), List.of())
                            .forEach(card -> all.add(new Detail.Line(
                                    Detail.Style.FACT,
                                    show.link(
                                            RowKind.GPUS,
                                            card.key(),
                                            texts.get(
                                                    "serving.card",
                                                    String.valueOf(requireNonNullElse(card.index(), "")))),
                                    show.percent(card.utilizationPercent()))));
                    warnings(row).stream()
                            .filter(event -> event.subject().equals("Pod/" + pod.name()))
                            .map(this::line)
                            .forEach(all::add);
                });
        if (instances(row).size() > LISTED) {
            all.add(new Detail.Line(
                    Detail.Style.HEADING,
                    Shown.NOTHING.withAside(
                            texts.get("detail.more", instances(row).size() - LISTED)),
                    Shown.NOTHING));
        }
        return all;
    }

    private static List<Instance> instances(Row row) {
        return row instanceof ServingJob job
                ? job.instances()
                : report(row).map(PodReport::instances).orElse(List.of());
    }

    private static List<Warning> warnings(Row row) {
        return row instanceof ServingJob job
                ? job.warnings()
                : report(row).map(PodReport::warnings).orElse(List.of());
    }

    private static Optional<PodReport> report(Row row) {
        return Optional.ofNullable(row instanceof Task task ? task.podReport() : null);
    }

    /** The measured cards of a row, by the name of the pod that holds them. */
    private static Map<String, List<Gpu>> cardsByPod(Row row, Fleet fleet) {
        Freshness freshness = Freshness.of(fleet);
        Map<String, List<Gpu>> cards = new HashMap<>();
        for (Gpu card : fleet.gpus()) {
            for (GpuOwner owner : card.owners()) {
                if ((row.key().equals(owner.serving()) || row.key().equals(owner.task())) && !freshness.isStale(card)) {
                    cards.computeIfAbsent(owner.id().substring(owner.id().indexOf('/') + 1), pod -> new ArrayList<>())
                            .add(card);
                }
            }
        }
        return cards;
    }

    private Detail.Line line(Warning event) {
        return new Detail.Line(
                Detail.Style.FACT,
                Shown.marked(Mark.WARNING, event.reason()),
                Shown.text(event.message() + "\n" + about(event, texts)));
    }

    private Shown nodeOf(Instance pod, Row row) {
        ParticipantRef place = row.participant();
        String name = pod.node();
        return place == null || name == null
                ? Shown.text(name)
                : show.link(RowKind.NODES, dev.pcmconsole.model.site.Node.key(place, name), name)
                        .withAside(requireNonNullElse(pod.nodeIp(), ""));
    }

    private Detail.Line fact(String key, Shown value) {
        return new Detail.Line(Detail.Style.FACT, Shown.text(texts.get(key)), value);
    }
}
