package dev.pcmconsole.app.kit.chart;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The last hour's GPU load for each participant. After a restart, the history fills in what the sources do not
 * remember.
 */
public final class LoadChart {
    private LoadChart() {}

    /** The participants come in the order of their lines. */
    public static ChartData of(ScopedFleet scoped, List<Participant> participants, PastLoad past, Texts texts) {
        Fleet fleet = scoped.scoped();
        Map<String, List<Gpu>> cards = fleet.gpus().stream()
                .collect(Collectors.groupingBy(card ->
                        card.participant() == null ? "" : card.participant().key()));
        List<GpuCharts.Group> groups = new ArrayList<>();
        participants.forEach(
                row -> groups.add(new GpuCharts.Group(row.name(), cards.getOrDefault(row.key(), List.of()))));
        groups.add(new GpuCharts.Group(texts.get("gpus.unassigned"), cards.getOrDefault("", List.of())));
        ChartData live = new GpuCharts(texts).chart(fleet, groups, GpuMetric.LOAD);
        Map<String, Series> recorded = recorded(scoped, participants, past, live.lines());
        List<ChartData.Line> lines = new ArrayList<>();
        live.lines()
                .forEach(line -> lines.add(new ChartData.Line(
                        line.name(),
                        PastLoad.join(
                                requireNonNullElse(recorded.remove(line.name()), Series.EMPTY),
                                live.from(),
                                line.series()))));
        if (participants.size() <= ChartData.COLOURS) {
            recorded.forEach((name, series) -> Optional.of(PastLoad.join(series, live.from(), Series.EMPTY))
                    .filter(kept -> kept.size() > 0)
                    .ifPresent(kept -> lines.add(new ChartData.Line(name, kept))));
        }
        boolean same = lines.size() == live.lines().size()
                && (lines.size() != 1
                        || lines.get(0).series().size()
                                <= live.lines().get(0).series().size());
        return new ChartData(live.from(), live.to(), live.unit(), live.ceiling(), lines, same ? live.summary() : "");
    }

    /**
     * The stored load, by the name of its line. There is none for participants that share a name, or within a tenant's
     * scope.
     */
    private static Map<String, Series> recorded(
            ScopedFleet scoped, List<Participant> participants, PastLoad past, List<ChartData.Line> lines) {
        Map<String, Series> recorded = new LinkedHashMap<>();
        String tenant = scoped.scope().tenant();
        if (tenant != null) {
            if (lines.size() == 1
                    && scoped.scope().participant() == null
                    && past.tenants().containsKey(tenant)) {
                recorded.put(lines.get(0).name(), past.tenants().get(tenant));
            }
            return recorded;
        }
        Map<String, Long> bearers =
                participants.stream().collect(Collectors.groupingBy(Participant::name, Collectors.counting()));
        participants.stream()
                .filter(row -> bearers.getOrDefault(row.name(), 0L) == 1
                        && past.participants().containsKey(row.key()))
                .forEach(row -> recorded.put(row.name(), past.participants().get(row.key())));
        return recorded;
    }
}
