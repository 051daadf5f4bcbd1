package dev.pcmconsole.app.view.serving;

import dev.pcmconsole.app.kit.chart.ChartData;
import dev.pcmconsole.app.kit.chart.ChartStack;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.ui.AskedMoment;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.ServingHistory;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingVersion;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** How a service answers its requests: its versions side by side, and a chart of each figure with a line for each. */
final class RequestsTab implements DetailTab {
    private static final int MOST_VERSIONS = 4;
    private static final Duration CHARTS_KEPT = Duration.ofSeconds(30);

    /** {@code names} are those of the versions, made short. */
    private record Service(List<ServingVersion> versions, List<String> names, List<List<String>> cells) {}

    /** What tells one set of charts from another. */
    private record Subject(List<String> jobs, List<String> names, Duration range) {}

    private record Charts(Map<String, ChartData> byTitle, String gaps) {}

    private final ViewContext context;
    private final Texts texts;
    private final AskedMoment moment;
    private final VersionGrid grid = new VersionGrid();
    private final ChartStack charts;
    private final Node node;
    private final LatestJob<Service> services;
    private @Nullable Service service;
    private @Nullable Subject asked;
    private Instant askedAt = Instant.EPOCH;
    private boolean busy;

    RequestsTab(ViewContext context) {
        this.context = context;
        texts = context.texts();
        moment = new AskedMoment(context.backend());
        charts = new ChartStack(texts, this::readPast);
        node = Styled.scrolling(Styled.as(new VBox(grid, charts), "gapped"));
        services = new LatestJob<>(context.background(), next -> {
            service = next;
            grid.show(next.cells());
            Styled.show(grid, next.versions().size() > 1);
            readPast();
        });
    }

    @Override
    public String label() {
        return texts.get("serving.requests");
    }

    @Override
    public boolean offers(Row row) {
        return row instanceof ServingJob job && job.metrics().measured();
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void show(Row row, ScopedFleet fleet) {
        services.submit(() -> service((ServingJob) row, fleet));
    }

    @Override
    public void hide() {
        service = null;
    }

    /** Of too many versions, the row's own and the busiest are shown. */
    private Service service(ServingJob job, ScopedFleet fleet) {
        List<ServingVersion> all = ServingVersion.beside(job, fleet.whole().serving());
        List<ServingVersion> versions = all.stream()
                .sorted(Comparator.comparing(
                                (ServingVersion version) -> !version.job().equals(job.key()))
                        .thenComparing(
                                version -> version.metrics().requestsPerSecond(),
                                Comparator.nullsLast(Comparator.<Double>reverseOrder())))
                .limit(MOST_VERSIONS)
                .sorted(Comparator.comparingInt(all::indexOf))
                .toList();
        List<String> names = versions.stream()
                .map(version -> version.name().replace(job.name() + "-predictor-", ""))
                .toList();
        return new Service(versions, names, VersionGrid.cells(versions, names, context.presenter()));
    }

    /** One question at a time. The charts of another subject are cleared at once, so that they cannot be misread. */
    private void readPast() {
        Service wanted = service;
        if (wanted == null) {
            return;
        }
        Subject subject = new Subject(
                wanted.versions().stream().map(ServingVersion::job).toList(), wanted.names(), charts.range());
        Instant now = context.backend().clock().instant();
        if (!subject.equals(asked) || moment.jumped()) {
            asked = subject;
            askedAt = Instant.EPOCH;
            charts.show(Map.of(), texts.get("table.loading"));
        }
        if (busy || Duration.between(askedAt, now).abs().compareTo(CHARTS_KEPT) < 0) {
            return;
        }
        busy = true;
        moment.mark();
        askedAt = now;
        context.background()
                .ask(
                        () -> past(wanted, new Span(now.minus(subject.range()), now)),
                        answer -> arrived(subject, answer),
                        reason -> arrived(subject, new Charts(Map.of(), texts.get(reason))));
    }

    private void arrived(Subject subject, Charts answer) {
        busy = false;
        if (subject.equals(asked) && !moment.jumped()) {
            charts.show(answer.byTitle(), answer.gaps());
        }
        if (!subject.equals(asked) || moment.changed()) {
            readPast();
        }
    }

    /** Blocks. */
    private Charts past(Service wanted, Span period) {
        List<ServingHistory> pasts = wanted.versions().stream()
                .map(version -> version.metrics().measured()
                        ? context.backend().past().serving(version.metrics(), period)
                        : new ServingHistory(List.of(), List.of()))
                .toList();
        Map<String, ChartData> byTitle = new LinkedHashMap<>();
        for (RequestFigure figure : RequestFigure.values()) {
            List<ChartData.Line> lines = new ArrayList<>();
            for (int i = 0; i < pasts.size(); i++) {
                lines.add(new ChartData.Line(wanted.names().get(i), pasts.get(i).series(figure::of)));
            }
            ChartData chart = new ChartData(
                    period.from(), period.to(), figure.unit, figure.unit == Unit.PERCENT ? 100 : 0, lines, "");
            if (chart.hasSamples()) {
                byTitle.put(texts.get(figure.title), chart);
            }
        }
        return new Charts(
                byTitle,
                pasts.stream()
                        .flatMap(past -> past.gaps().stream())
                        .distinct()
                        .map(texts::get)
                        .collect(Collectors.joining(" ")));
    }
}
