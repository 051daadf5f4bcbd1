package dev.pcmconsole.app.kit.chart;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.engine.PastReader;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The state of a row of GPU charts: its figures, its range and its zoom. It computes in the background. */
final class StripModel {
    /**
     * Leeway in deciding whether the fleet's own hour of samples covers a range, since the fleet is always slightly
     * behind the clock.
     */
    private static final Duration SLACK = Duration.ofSeconds(30);

    /** {@code note} tells what the reader could not see from the lines. */
    record Content(
            Map<GpuMetric, ChartData> charts,
            Shown note,
            @Nullable TrendData counts) {
        Content(Map<GpuMetric, ChartData> charts, Shown note) {
            this(charts, note, null);
        }
    }

    final ObjectProperty<Range> range = new SimpleObjectProperty<>(Range.HOUR);

    /** The span of the subject in focus, which stands in for the range while it is set. */
    final ObjectProperty<TimeRange> fixed = new SimpleObjectProperty<>();

    final ObjectProperty<TimeRange> zoom = new SimpleObjectProperty<>();
    final ObjectProperty<Set<GpuMetric>> metrics = new SimpleObjectProperty<>();
    final ObjectProperty<Content> content = new SimpleObjectProperty<>();

    private final Texts texts;
    private final GpuCharts charts;
    private final LongPast past;
    private final Backend backend;
    private final LatestJob<Content> latest;
    private @Nullable Fleet fleet;
    private @Nullable ChartFocus focus;
    private Runnable restoreChoice = () -> {};
    private Supplier<List<GpuCharts.Group>> groups = List::of;

    StripModel(List<GpuMetric> first, ViewContext context) {
        texts = context.texts();
        charts = new GpuCharts(texts);
        backend = context.backend();
        past = new LongPast(context, this::recompute);
        latest = new LatestJob<>(context.background(), content::set);
        metrics.set(Set.copyOf(first));
        range.addListener((property, old, now) -> zoom.set(null));
        Stream.of(range, zoom, metrics).forEach(choice -> choice.addListener((property, old, now) -> recompute()));
    }

    void show(Fleet next, @Nullable ChartFocus nextFocus, Supplier<List<GpuCharts.Group>> nextGroups) {
        // Without a fleet, the changes that a new focus makes start no computation of their own.
        fleet = null;
        turnTo(nextFocus, next.time());
        fleet = next;
        groups = nextGroups;
        recompute();
    }

    void forgetFleet() {
        fleet = null;
        groups = List::of;
    }

    private void turnTo(@Nullable ChartFocus next, Instant now) {
        if (next == null ? focus == null : focus != null && focus.id().equals(next.id())) {
            return;
        }
        if (focus == null) {
            Set<GpuMetric> ownMetrics = metrics.get();
            Range ownRange = range.get();
            restoreChoice = () -> {
                metrics.set(ownMetrics);
                range.set(ownRange);
            };
        }
        focus = next;
        zoom.set(null);
        fixed.set(next == null || next.range(now).isPresent() ? null : next.window(now));
        if (next == null) {
            restoreChoice.run();
        } else {
            metrics.set(next.metrics());
            next.range(now).ifPresent(range::set);
        }
    }

    private void recompute() {
        Fleet current = fleet;
        ChartFocus subject = focus;
        if (current != null && subject != null && subject.counts() != null) {
            latest.submit(() -> count(current, requireNonNull(subject.counts()), subject.since()));
        } else if (current != null) {
            TimeRange window = requireNonNullElse(
                    zoom.get(), requireNonNullElse(fixed.get(), TimeRange.ending(current.time(), range.get().span)));
            Set<GpuMetric> chosen = metrics.get();
            Supplier<List<GpuCharts.Group>> found = groups;
            latest.submit(() -> compute(current, found.get(), chosen, window));
        }
    }

    private Content count(Fleet current, ChartFocus.Counts wanted, Instant since) {
        ScopedFleet site = ScopedFleet.of(current, new Scope(wanted.place().key(), null));
        TrendData trend = new TrendCharts(site, backend.past().recent(), texts)
                .of(wanted.kind()).stream().findFirst().orElse(null);
        if (trend == null) {
            return new Content(Map.of(), Shown.marked(Mark.UNKNOWN, texts.get("chart.noSamples")));
        }
        boolean later = trend.chart().to().minus(trend.known()).isAfter(since);
        return new Content(
                Map.of(),
                Shown.text(texts.get("chart.wholeSite", wanted.place().name()))
                        .withAside(later ? texts.get("chart.beganEarlier") : ""),
                trend);
    }

    private Content compute(Fleet current, List<GpuCharts.Group> found, Set<GpuMetric> chosen, TimeRange window) {
        GpuHistory history = current.history();
        List<Gpu> cards = GpuCharts.cardsOf(found);
        boolean held = found.stream().anyMatch(GpuCharts.Group::whileHeld);
        String remark = found.stream()
                .map(GpuCharts.Group::remark)
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining(" · "));
        if (cards.isEmpty() && !remark.isEmpty()) {
            return new Content(Map.of(), Shown.marked(Mark.UNKNOWN, remark));
        }
        Shown note = Shown.NOTHING.withAside(
                cards.isEmpty() ? texts.get("chart.noCards") : held ? texts.get("chart.heldNow") : remark);
        if (!cards.isEmpty()
                && window.from().plus(SLACK).isBefore(current.time().minus(FrameRing.SPAN))) {
            Optional<PastReader.Past> fetched = past.get(current, cards, chosen, window);
            history = fetched.map(PastReader.Past::history).orElse(history);
            note = fetched.isEmpty()
                    ? Shown.marked(Mark.WAITING, texts.get("chart.loading"))
                    : describe(fetched.get(), note.aside());
        }
        Map<GpuMetric, ChartData> made = new EnumMap<>(GpuMetric.class);
        for (GpuMetric metric : chosen) {
            made.put(metric, charts.chart(history, window, found, metric));
            List<Message> warnings = history.warnings(cards, metric, window.from(), window.to());
            if (!warnings.isEmpty() && note.mark() == null) {
                note = Shown.marked(Mark.WARNING, texts.get(warnings.get(0)));
            }
        }
        // No other note may hide that the figures are not the subject's alone.
        return new Content(made, note.aside().contains(remark) ? note : note.withAside(remark));
    }

    private Shown describe(PastReader.Past fetched, String remark) {
        if (!fetched.gaps().isEmpty()) {
            int more = fetched.gaps().size() - 1;
            return Shown.marked(Mark.WARNING, texts.get(fetched.gaps().get(0)))
                    .withAside(more == 0 ? "" : texts.get("detail.more", more));
        }
        Optional<String> step = fetched.history().rings().values().stream()
                .map(FrameRing::frames)
                .filter(frames -> frames.size() > 1)
                .map(frames ->
                        Duration.ofMillis(frames.get(1).millis() - frames.get(0).millis()))
                .max(Comparator.naturalOrder())
                .map(every -> texts.get("chart.step", every));
        return Shown.NOTHING.withAside(Stream.concat(step.stream(), Stream.of(remark))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" · ")));
    }
}
