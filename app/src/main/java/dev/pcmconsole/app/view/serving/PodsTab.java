package dev.pcmconsole.app.view.serving;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.detail.LineList;
import dev.pcmconsole.app.kit.serving.RequestWords;
import dev.pcmconsole.app.kit.serving.ServingWords;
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
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Each pod of a job with its node, its cards and its warnings. */
final class PodsTab implements DetailTab {
    private static final int LISTED = 40;

    private final Presenter show;
    private final Texts texts;
    private final ServingWords words;
    private final Node node;
    private final LatestJob<List<Detail.Line>> lines;

    PodsTab(ViewContext context) {
        show = context.presenter();
        texts = context.texts();
        words = new ServingWords(show);
        LineList list = new LineList(context);
        node = Styled.scrolling(Styled.as(new VBox(list), "gapped"));
        lines = new LatestJob<>(context.background(), list::show);
    }

    static String about(Warning event, Texts texts) {
        return texts.get("serving.eventTimes", event.count(), texts.formats().ago(event.time()));
    }

    @Override
    public String label() {
        return texts.get("serving.pods");
    }

    @Override
    public boolean offers(Row row) {
        return row instanceof ServingJob job && !job.instances().isEmpty();
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void show(Row row, ScopedFleet fleet) {
        lines.submit(() -> describe((ServingJob) row, fleet.whole()));
    }

    private List<Detail.Line> describe(ServingJob job, Fleet fleet) {
        Map<String, Gpu> cards = ServingDetail.heldCards(fleet);
        List<Detail.Line> all = new ArrayList<>();
        job.instances().stream()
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
                    all.add(fact("field.node", nodeOf(pod, job)));
                    all.add(fact("field.address", Shown.code(pod.ip())));
                    all.add(fact("field.started", show.ago(pod.created())));
                    ServingMetrics own = job.metrics().only(figures -> figures.isOf(pod));
                    if (own.measured()) {
                        all.add(fact("serving.requests", new RequestWords(show).brief(own)));
                    }
                    pod.cards().stream()
                            .map(cards::get)
                            .filter(Objects::nonNull)
                            .forEach(card -> all.add(new Detail.Line(
                                    Detail.Style.FACT,
                                    show.link(
                                            RowKind.GPUS,
                                            card.key(),
                                            texts.get(
                                                    "serving.card",
                                                    String.valueOf(requireNonNullElse(card.index(), "")))),
                                    show.percent(card.utilizationPercent()))));
                    job.warnings().stream()
                            .filter(event -> event.subject().equals("Pod/" + pod.name()))
                            .forEach(event -> all.add(new Detail.Line(
                                    Detail.Style.FACT,
                                    Shown.marked(Mark.WARNING, event.reason()),
                                    Shown.text(event.message() + "\n" + about(event, texts)))));
                });
        if (job.instances().size() > LISTED) {
            all.add(new Detail.Line(
                    Detail.Style.HEADING,
                    Shown.NOTHING.withAside(
                            texts.get("detail.more", job.instances().size() - LISTED)),
                    Shown.NOTHING));
        }
        return all;
    }

    private Shown nodeOf(Instance pod, ServingJob job) {
        ParticipantRef place = job.participant();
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
