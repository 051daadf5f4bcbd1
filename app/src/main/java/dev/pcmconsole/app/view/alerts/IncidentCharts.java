package dev.pcmconsole.app.view.alerts;

import dev.pcmconsole.app.kit.export.Html;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.insight.Measure;
import dev.pcmconsole.model.insight.Trend;
import dev.pcmconsole.model.merge.Narrowing;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The charts of an incident report, as SVG within the page. Each marks the time at which the alert fired. */
record IncidentCharts(Html page, Texts texts, Alert alert, Replay.Recalled moment) {
    private static final int WIDTH = 900;
    private static final int HEIGHT = 150;
    private static final int LEFT = 70;
    private static final int MOST_LINES = 8;

    private record Line(String name, Series series) {}

    void draw() {
        Fleet fleet = moment.fleet();
        ParticipantRef place = alert.participant();
        Scope scope = new Scope(place == null ? null : place.key(), null);
        Fleet scoped = Narrowing.apply(fleet, scope);
        Set<String> members = Set.copyOf(alert.finding().members());
        Set<String> hosts = scoped.nodes().stream()
                .filter(node -> members.contains(node.key()))
                .map(Node::name)
                .collect(Collectors.toCollection(HashSet::new));
        List<Gpu> own = scoped.gpus().stream()
                .filter(card -> members.contains(card.key()) || hosts.contains(card.node()))
                .toList();
        List<Gpu> cards = own.isEmpty() ? scoped.gpus() : own;
        for (GpuMetric metric : List.of(GpuMetric.LOAD, GpuMetric.MEMORY, GpuMetric.TEMPERATURE, GpuMetric.POWER)) {
            chart(
                    texts.word(metric),
                    metric.unit(),
                    cards.size() > MOST_LINES
                            ? List.of(new Line(
                                    texts.get("incident.mean", cards.size()),
                                    fleet.history().mean(cards, metric)))
                            : cards.stream()
                                    .map(card -> new Line(
                                            card.name(), fleet.history().mean(List.of(card), metric)))
                                    .toList());
        }
        Trend trend = new Trend(moment.recent().censuses(), fleet, scoped, scope);
        chart(
                texts.word(RowKind.TASKS),
                Unit.COUNT,
                List.of(
                        new Line(
                                texts.word(TaskState.RUNNING),
                                trend.of(Measure.RUNNING).series()),
                        new Line(
                                texts.word(TaskState.PENDING),
                                trend.of(Measure.PENDING).series())));
        chart(
                texts.word(RowKind.NODES),
                Unit.COUNT,
                List.of(
                        new Line(
                                texts.word(NodeState.DOWN),
                                trend.of(Measure.NODES_DOWN).series()),
                        new Line(
                                texts.get("incident.closedNodes"),
                                trend.of(Measure.NODES_CLOSED).series())));
    }

    private void chart(String title, Unit unit, List<Line> lines) {
        double peak =
                lines.stream().mapToDouble(line -> line.series.peak()).max().orElse(Double.NEGATIVE_INFINITY);
        if (Double.isInfinite(peak)) {
            return;
        }
        double top = unit == Unit.PERCENT ? Math.max(100, peak) : Math.max(1, peak);
        Formats formats = texts.formats();
        page.element("h3", title)
                .open(
                        "svg",
                        "viewBox",
                        "0 -10 " + (WIDTH + 20) + " " + (HEIGHT + 32),
                        "role",
                        "img",
                        "aria-label",
                        title)
                .empty("path", "class", "axis", "d", "M" + LEFT + " 0V" + HEIGHT + "H" + WIDTH);
        label(formats.quantity(top, unit), LEFT - 6, 4, "end");
        label("0", LEFT - 6, HEIGHT, "end");
        for (int quarter = 0; quarter <= 4; quarter++) {
            Instant time = start().plus(FrameRing.SPAN.dividedBy(4).multipliedBy(quarter));
            label(formats.timeOfDay(time, false), xOf(time.toEpochMilli()), HEIGHT + 16, "middle");
        }
        page.empty(
                "path",
                "class",
                "fired",
                "d",
                "M" + xOf(Event.startOf(alert).time().toEpochMilli()) + " 0V" + HEIGHT);
        for (int i = 0; i < lines.size(); i++) {
            page.empty("path", "class", "line c" + i, "d", path(lines.get(i).series, top));
        }
        page.close().open("p", "class", "legend");
        for (int i = 0; i < lines.size(); i++) {
            page.element("span", "■ " + lines.get(i).name, "class", "c" + i);
        }
        page.close();
    }

    /** A missing sample breaks the line. The empty stroke after each start shows a sample that stands alone. */
    private String path(Series whole, double top) {
        Series series = whole.between(start().toEpochMilli(), moment.time().toEpochMilli());
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < series.size(); i++) {
            if (!Double.isNaN(series.value(i))) {
                String point = xOf(series.millis(i)) + " " + Math.round(HEIGHT * (1 - series.value(i) / top));
                path.append(i > 0 && !Double.isNaN(series.value(i - 1)) ? "L" + point : "M" + point + "h0");
            }
        }
        return path.toString();
    }

    private void label(String text, long x, long y, String anchor) {
        page.element("text", text, "x", Long.toString(x), "y", Long.toString(y), "text-anchor", anchor);
    }

    private Instant start() {
        return moment.time().minus(FrameRing.SPAN);
    }

    private long xOf(long millis) {
        return LEFT + (millis - start().toEpochMilli()) * (WIDTH - LEFT) / FrameRing.SPAN.toMillis();
    }
}
