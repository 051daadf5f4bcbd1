package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.TaskState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class FleetMergeTest {
    @Property(seed = "11", tries = 200)
    void noReportIsLostOrCountedTwiceInAnyOrderOfSources(
            @ForAll @Size(max = 12) Set<@IntRange(max = 20) Integer> viaHub,
            @ForAll @Size(max = 12) Set<@IntRange(max = 20) Integer> direct,
            @ForAll Random random) {
        Sketch sketch = new Sketch();
        Sketch.Feed hub = sketch.coordinator("hub");
        ParticipantRef east = hub.participant("1", "east");
        Sketch.Feed lab = sketch.scheduler("lab", "east");
        Sketch.Feed cards = sketch.metrics("cards").claim("east", Map.of());
        viaHub.forEach(number -> report(hub, east, number));
        direct.forEach(number -> report(lab, lab.own(), number));
        direct.forEach(number -> cards.card("card" + number, "n" + number, 50.0));
        List<Reading> shuffled = new ArrayList<>(sketch.readings());
        Collections.shuffle(shuffled, random);

        Fleet fleet = FleetMerge.merge(Sketch.NOW, shuffled, TenantAliases.NONE, GpuHistory.EMPTY);

        long distinct =
                Stream.concat(viaHub.stream(), direct.stream()).distinct().count();
        for (RowKind kind : List.of(RowKind.TASKS, RowKind.NODES, RowKind.QUEUES)) {
            assertThat(fleet.rows(kind)).hasSize((int) distinct).allMatch(row -> row.isOn(east.key()));
            assertThat(fleet.rows(kind).stream().flatMap(row -> row.origins().stream()))
                    .hasSize(viaHub.size() + direct.size());
        }
        for (RowKind kind : RowKind.values()) {
            assertThat(fleet.rows(kind)).extracting(Row::key).doesNotHaveDuplicates();
            assertThat(new HashSet<Row>(fleet.rows(kind)))
                    .isEqualTo(new HashSet<Row>(sketch.fleet().rows(kind)));
        }
        assertThat(fleet.tenants().stream().mapToLong(Tenant::runningTasks).sum())
                .isEqualTo(distinct);
    }

    private static void report(Sketch.Feed source, ParticipantRef place, int number) {
        source.task(place, "" + number, TaskState.RUNNING)
                .started(Sketch.ago(number))
                .tenant("t" + number % 3);
        source.node(place, "n" + number);
        source.queue(place, "q" + number);
    }
}
