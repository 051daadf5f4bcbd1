package dev.pcmconsole.app.view.alerts;

import static java.util.Objects.requireNonNullElse;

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
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The charts of an incident report, as SVG within the page. Each marks the time at which the alert fired. */
record IncidentCharts(Html page, Texts texts, Alert alert, Replay.Recalled moment) {
    private static final int WIDTH = 900;
    private static final int HEIGHT = 110;
    private static final int LEFT = 70;
    private static final int MOST_LINES = 8;
    private static final long TICK_MILLIS = Duration.ofMinutes(15).toMillis();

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
        double memory = cards.stream()
                .mapToDouble(
                        card -> requireNonNullElse(card.memoryTotalBytes(), 0L).doubleValue())
                .max()
                .orElse(0);
        for (GpuMetric metric : List.of(GpuMetric.LOAD, GpuMetric.MEMORY, GpuMetric.TEMPERATURE, GpuMetric.POWER)) {
            chart(
                    texts.word(metric),
                    metric.unit(),
                    metric == GpuMetric.MEMORY ? memory : metric == GpuMetric.LOAD ? 100 : 0,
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
        String where = place == null ? "" : " · " + place.name();
        chart(
                texts.word(RowKind.TASKS) + where,
                Unit.COUNT,
                0,
                List.of(
                        new Line(
                                texts.word(TaskState.RUNNING),
                                trend.of(Measure.RUNNING).series()),
                        new Line(
                                texts.word(TaskState.PENDING),
                                trend.of(Measure.PENDING).series())));
        chart(
                texts.word(RowKind.NODES) + where,
                Unit.COUNT,
                0,
                List.of(
                        new Line(
                                texts.word(NodeState.DOWN),
                                trend.of(Measure.NODES_DOWN).series()),
                        new Line(
                                texts.get("incident.closedNodes"),
                                trend.of(Measure.NODES_CLOSED).series())));
    }

    /** {@code capacity} is the most that the figure can be, or 0 if it has no known bound. */
    private void chart(String title, Unit unit, double capacity, List<Line> lines) {
        double peak =
                lines.stream().mapToDouble(line -> line.series.peak()).max().orElse(Double.NEGATIVE_INFINITY);
        if (Double.isInfinite(peak)) {
            return;
        }
        double top = capacity > 0 ? Math.max(capacity, peak) : roundAbove(peak);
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
        long first = (start().toEpochMilli() / TICK_MILLIS + 1) * TICK_MILLIS;
        for (long tick = first; tick <= moment.time().toEpochMilli(); tick += TICK_MILLIS) {
            page.empty("path", "class", "axis", "d", "M" + xOf(tick) + " " + HEIGHT + "v4");
            label(formats.timeOfDay(Instant.ofEpochMilli(tick), false), xOf(tick), HEIGHT + 16, "middle");
        }
        page.empty(
                "path",
                "class",
                "fired",
                "d",
                "M" + xOf(Event.startOf(alert).time().toEpochMilli()) + " 0V" + HEIGHT);
        for (int i = 0; i < lines.size(); i++) {
            // Two counts are often equal, so the lower line is wider and shows beside the upper one.
            String width = unit == Unit.COUNT && i == 0 ? " wide" : "";
            page.empty("path", "class", "line c" + i + width, "d", path(lines.get(i).series, top));
        }
        page.close().open("p", "class", "legend");
        for (int i = 0; i < lines.size(); i++) {
            page.element("span", "■ " + lines.get(i).name, "class", "c" + i);
        }
        page.close();
    }

    /** A line along the top edge would look as if its figure were at a limit. */
    private static double roundAbove(double peak) {
        double step = Math.pow(10, Math.floor(Math.log10(Math.max(1, peak))));
        return (Math.floor(Math.max(0, peak) / step) + 1) * step;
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
