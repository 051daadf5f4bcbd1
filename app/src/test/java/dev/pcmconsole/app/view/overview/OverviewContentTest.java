package dev.pcmconsole.app.view.overview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.app.kit.chart.TrendCharts;
import dev.pcmconsole.app.kit.chart.TrendData;
import dev.pcmconsole.app.kit.tiles.MissingSources;
import dev.pcmconsole.app.kit.tiles.Ranking;
import dev.pcmconsole.app.kit.tiles.Rankings;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.FilterException;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.ParticipantBuilder;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.TenantBuilder;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What the overview and the wall make of a lone scheduler, with no window. */
class OverviewContentTest {
    private static final Instant NOW = TestSources.START;
    private static final List<Origin> EAST = List.of(new Origin("east", ""));

    private final Texts texts = new Texts(Locale.ENGLISH, new TestClock(NOW));

    private static ScopedFleet lone(SourceState state, long gpus, Scope scope, Task... tasks) {
        Fleet base = Fleets.at(NOW).build();
        return ScopedFleet.of(
                FleetBuilder.builder(base)
                        .sources(List.of(
                                SourceStatusBuilder.builder(base.sources().get(0))
                                        .feeds(Set.of(RowKind.TASKS, RowKind.NODES))
                                        .state(state)
                                        .build()))
                        .participants(List.of(
                                ParticipantBuilder.builder(base.participants().get(0))
                                        .gpus(Pool.of(gpus, gpus / 2, gpus / 2))
                                        .cpus(Pool.of(16, 8, 4))
                                        .build()))
                        .tenants(List.of(TenantBuilder.builder(base.tenants().get(0))
                                .participants(List.of(Fleets.SITE))
                                .build()))
                        .nodes(List.of(Fleets.node(NodeState.DOWN)))
                        .gpus(List.of())
                        .tasks(List.of(tasks))
                        .build(),
                scope);
    }

    private static TaskBuilder task(String id, TaskState state) {
        return Task.of(id, id, "train", TaskKind.HPC)
                .participant(Fleets.SITE)
                .tenant("lab")
                .user("ann")
                .state(state)
                .origins(EAST);
    }

    private List<String> charts(ScopedFleet fleet, RecentPast past) {
        return new TrendCharts(fleet, past, texts)
                .of(TrendData.Kind.values()).stream()
                        .map(chart -> chart.parts().stream()
                                .map(part -> part.name() + " " + part.figure())
                                .collect(Collectors.joining(", ", chart.title() + ": ", "")))
                        .toList();
    }

    @Test
    void aLoneSchedulerFillsEveryTileAndChartAtOnceAndOneLineNamesWhatIsMissing() throws FilterException {
        ScopedFleet fleet = lone(
                SourceState.OK,
                8,
                Scope.ALL,
                task("1", TaskState.PENDING).count(9).build());

        assertThat(charts(fleet, RecentPast.NONE))
                .containsExactly(
                        "GPUs: Allocated 4, Free 4",
                        "Cores: Allocated 8, Free 4, Unavailable 4",
                        "Tasks: Running 0, Pending 9",
                        "Nodes: Busy 0, Idle 0, Closed 0, Down 1");
        assertThat(Tiles.of(fleet, texts))
                .hasSize(5)
                .noneMatch(tile -> tile.figure().equals(Formats.UNKNOWN));
        assertThat(Tiles.nodes(fleet, texts).note().mark()).isEqualTo(Mark.BAD);
        assertThat(MissingSources.line(fleet, texts)).contains("prometheus");
        for (TrendData chart : new TrendCharts(fleet, RecentPast.NONE, texts).of(TrendData.Kind.values())) {
            for (TrendData.Part part : chart.parts()) {
                assertThat(Filter.parse(
                                        part.link().filter(),
                                        Schema.of(part.link().kind()),
                                        new TestClock(NOW))
                                .clauses())
                        .isNotEmpty();
            }
        }
    }

    @Test
    void aSiteWithNoGpusIsToldNothingAboutThem() {
        ScopedFleet fleet = lone(SourceState.OK, 0, Scope.ALL);

        assertThat(charts(fleet, RecentPast.NONE)).hasSize(3).noneMatch(chart -> chart.contains("GPU"));
        assertThat(Tiles.of(fleet, texts)).noneMatch(tile -> tile.title().contains("GPU"));
        assertThat(MissingSources.line(fleet, texts)).isEmpty();
    }

    @Test
    void aTenantsScopeChartsItsOwnShareAndMarksALowerBound() {
        ScopedFleet fleet = lone(
                SourceState.OK,
                8,
                new Scope(null, "lab"),
                task("1", TaskState.RUNNING).gpus(1L).cpus(2L).build(),
                task("2", TaskState.RUNNING).cpus(1L).build(),
                task("3", TaskState.RUNNING).tenant("other").gpus(2L).cpus(5L).build());

        assertThat(charts(fleet, RecentPast.NONE))
                .startsWith(
                        "GPUs: This tenant ≥ 1, Free 4, All tenants 4",
                        "Cores: This tenant 3, Free 4, All tenants 8",
                        "Tasks: Running 2, Pending 0");
        assertThat(new Rankings(fleet, RecentPast.NONE, texts).holders().lines())
                .extracting(line -> line.name().asText(), Ranking.Line::figure)
                .containsExactly(tuple("ann 2 tasks · 3 cores", "≥ 1 GPU"));
    }

    @Test
    void aFailingSourceKeepsItsPastAndClaimsNeitherZeroNorNone() {
        Fleet earlier = lone(SourceState.OK, 8, Scope.ALL).whole();
        RecentPast past = new RecentPast(List.of(Census.of(earlier, NOW.minusSeconds(60))), List.of());
        ScopedFleet fleet = lone(SourceState.UNREACHABLE, 8, Scope.ALL);

        assertThat(charts(fleet, past)).contains("GPUs: Allocated –, Free –", "Tasks: Running –, Pending –");
        assertThat(charts(fleet, RecentPast.NONE)).isEmpty();
        assertThat(new Rankings(fleet, past, texts).waiting().whenEmpty()).isEqualTo(texts.get("overview.noneKnown"));
    }
}
